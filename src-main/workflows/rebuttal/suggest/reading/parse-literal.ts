/** A literal of Python, Java or JSON. A string's `text` is what goes between double quotes. */
export type Literal =
  | { kind: 'number'; text: string; suffix: string }
  | { kind: 'string' | 'constant'; text: string }
  | { kind: 'sequence' | 'tuple' | 'fixed'; open: string; separator: string; close: string; items: Literal[] };

export interface Dialect {
  /** In Java `'a'` is a character, and not a string. */
  hasCharacters: boolean;
  /** The literal that a variable holds, if that is known. */
  lookUp?: (name: string) => Literal | undefined;
}

const CLOSERS: Record<string, string> = { '[': ']', '(': ')', '{': '}' };
const OPENER =
  /new\s+[\w.]+\s*(?:\[\s*\]\s*)+\{|new\s+\w+(?:List|Set)<[\w<>, ]*>\(|(?:List\.of|Set\.of|Arrays\.asList)\(|[[({]/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?=[LlFfDd]?(?![\w.]))/y;
const CONSTANT = /(?:True|False|None|true|false|null|-?\d[\w.]*(?:(?<=[eE])-\d+)?)(?![\w.])/y;
const QUOTED = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/y;
// Escapes that may stand anywhere in a string. Java reads its `\u` escapes of a quote, a backslash or a line end as code.
const MOVABLE_ESCAPE = /\\(?:[\\"'abfnrtv0-7]|x[\da-fA-F]{2}|u(?!00(?:22|5[cC]|0[aAdD]))[\da-fA-F]{4})/g;
const DEEPEST = 20;

/** A row of a Java array may repeat its type or not. Both spellings must be read as the same kind of row. */
function withoutType(row: Literal): Literal {
  return 'items' in row && row.open.endsWith('{') ? { ...row, open: '{' } : row;
}

/** A string with any other escape is kept whole, since a piece of it could end the string or fail to compile. */
function canVary(quoted: string, { hasCharacters }: Dialect): boolean {
  return !(hasCharacters && quoted.startsWith("'")) && !quoted.replace(MOVABLE_ESCAPE, '').includes('\\');
}

/** Reads literals from a place in a text. A method gives null for anything that is not made of literals alone. */
export class LiteralParser {
  private readonly text: string;
  private readonly dialect: Dialect;
  private at: number;

  constructor(text: string, at: number, dialect: Dialect) {
    this.text = text;
    this.at = at;
    this.dialect = dialect;
  }

  /** Passes over white space and then over the sticky `pattern`, if it is next. */
  take(pattern: RegExp): string | null {
    while (/\s/.test(this.text.charAt(this.at))) this.at += 1;
    pattern.lastIndex = this.at;
    const taken = pattern.exec(this.text)?.[0] ?? null;
    this.at += taken?.length ?? 0;
    return taken;
  }

  literal(depth: number = 0): Literal | null {
    const open = depth < DEEPEST ? this.take(OPENER) : null;
    if (open !== null) {
      const close = CLOSERS[open.slice(-1)] ?? '';
      const items = this.itemsUntil(close, depth + 1);
      const isBracketed =
        open === '(' && items?.length === 1 && !/,\s*\)$/.test(this.text.slice(0, this.at).slice(-80));
      if (items === null || isBracketed) return items?.[0] ?? null;
      const kind = open === '(' ? 'tuple' : open.endsWith('>(') ? 'fixed' : 'sequence';
      return { kind, open, separator: ', ', close, items: /\]\s*\[/.test(open) ? items.map(withoutType) : items };
    }
    const number = this.take(NUMBER);
    if (number !== null) return { kind: 'number', text: number, suffix: this.take(/[LlFfDd]\b/y) ?? '' };
    const quoted = this.take(QUOTED);
    if (quoted !== null && canVary(quoted, this.dialect))
      return {
        kind: 'string',
        text: quoted.slice(1, -1).replace(/\\.|"/g, (found) => (found === '"' ? '\\"' : found)),
      };
    const constant = quoted ?? this.take(CONSTANT);
    if (constant !== null) return { kind: 'constant', text: constant };
    const name = this.take(/[A-Za-z_]\w*/y);
    return (name === null ? null : this.dialect.lookUp?.(name)) ?? null;
  }

  /** The items of a sequence or the arguments of a call, after the opening bracket. */
  itemsUntil(close: string, depth: number = 0): Literal[] | null {
    const closer = new RegExp(`\\${close}`, 'y');
    const items: Literal[] = [];
    while (this.take(closer) === null) {
      const item = this.item(depth);
      if (item === null) return null;
      items.push(item);
      if (this.take(/,/y) === null) return this.take(closer) === null ? null : items;
    }
    return items;
  }

  /** It may be a keyword argument, or an entry of a dictionary. */
  private item(depth: number): Literal | null {
    const keyword = this.take(/[A-Za-z_]\w*\s*=(?!=)/y);
    const first = this.literal(depth);
    if (first === null) return null;
    if (keyword !== null) return { kind: 'fixed', open: keyword, separator: '', close: '', items: [first] };
    if (this.take(/:/y) === null) return first;
    const second = this.literal(depth);
    return second && { kind: 'fixed', open: '', separator: ': ', close: '', items: [first, second] };
  }
}
