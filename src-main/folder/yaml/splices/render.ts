import { isScalar, parseDocument, type Node } from 'yaml';

export type Step = string | number;
export type Value = string | string[];

/** How the text around a new value is written. */
export interface Style {
  /** Between brackets, where a comma ends a plain value. */
  isFlow: boolean;
  quote: '"' | "'" | null;
}

export function quoteOf(node: Node | null | undefined): Style['quote'] {
  if (!isScalar(node)) return null;
  return node.type === 'QUOTE_DOUBLE' ? '"' : node.type === 'QUOTE_SINGLE' ? "'" : null;
}

function readsBackPlain(text: string, isFlow: boolean): boolean {
  if (/^(null|~|<<|)$/i.test(text) || /\p{Cc}/u.test(text)) return false;
  const document = parseDocument(isFlow ? `{key: ${text}}` : `key: ${text}`, { schema: 'failsafe' });
  return document.errors.length === 0 && document.get('key') === text;
}

/** Always one line. */
function renderText(text: string, { isFlow, quote }: Style): string {
  if (quote === null && readsBackPlain(text, isFlow)) return text;
  const prefersSingle = quote === "'" || (quote === null && /[\\"]/.test(text));
  return prefersSingle && !/\p{Cc}/u.test(text) ? `'${text.replaceAll("'", "''")}'` : JSON.stringify(text);
}

/** `value` under the keys of `path`, on one line. A number in the path starts a list. */
export function renderInline(path: readonly Step[], value: Value, style: Style): string {
  const inside = { ...style, isFlow: true };
  const [step, ...rest] = path;
  if (typeof step === 'number') return `[${renderInline(rest, value, inside)}]`;
  if (step !== undefined) return `{${renderFlowItem(path, value, inside)}}`;
  if (typeof value === 'string') return renderText(value, style);
  return `[${value.map((item) => renderText(item, inside)).join(', ')}]`;
}

/** One more item between brackets or braces. */
export function renderFlowItem([step, ...rest]: readonly Step[], value: Value, style: Style): string {
  const rendered = renderInline(rest, value, style);
  return typeof step === 'string' ? `${renderText(step, style)}: ${rendered}` : rendered;
}

/** One more item of a block, as lines without the block's own indentation. */
export function renderBlockItem(
  [step, ...rest]: readonly Step[],
  value: Value,
  indent: string,
  quote: Style['quote'] = null,
): string[] {
  const style = { isFlow: false, quote };
  const inner = rest.length === 0 ? [renderInline([], value, style)] : renderBlockItem(rest, value, indent);
  if (typeof step !== 'string') return inner.map((line, at) => (at === 0 ? '- ' : '  ') + line);
  const key = `${renderText(step, { isFlow: true, quote: null })}:`;
  return rest.length === 0 ? [`${key} ${inner.join('')}`] : [key, ...inner.map((line) => indent + line)];
}
