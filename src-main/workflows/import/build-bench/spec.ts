const MOST_LINE_CHARACTERS = 10_000;
const DEFINITION = /^%(?:global|define)\s+(\w+)\s+(\S.*)|^(name|version)\s*:\s*(\S+)/i;
const OPERATOR = /^[<>=]+$/;

/** Splits at commas and spaces, except inside brackets, as in `(a or b)` and `%{?with_x:a b}`. */
function wordsOf(list: string): string[] {
  const words = [''];
  let depth = 0;
  for (const character of list) {
    if ('({'.includes(character)) depth += 1;
    if (')}'.includes(character)) depth = Math.max(0, depth - 1);
    if (depth === 0 && /[\s,]/.test(character)) words.push('');
    else words.push(`${words.pop()}${character}`);
  }
  return words.filter((word) => word !== '');
}

/**
 * What a spec's BuildRequires name, without versions. Only rpm can decide a condition, so all branches count, and a
 * macro that the spec does not plainly define stays as it is written.
 */
export function buildRequiresOf(spec: string): string[] {
  const macros = new Map<string, string>();
  const expand = (text: string): string =>
    text
      .replace(/%\{\??(\w+)\}|%(\w+)/g, (written, braced?: string, bare?: string) => {
        const name = braced ?? bare ?? '';
        return name === '_isa' ? '' : (macros.get(name) ?? written);
      })
      .slice(0, MOST_LINE_CHARACTERS);
  const required = new Set<string>();
  for (const whole of spec.split('\n')) {
    const line = whole.slice(0, MOST_LINE_CHARACTERS).trim();
    if (/^%changelog\b/i.test(line)) break;
    const [, macro, body, tag, value] = DEFINITION.exec(line) ?? [];
    const name = macro ?? tag?.toLowerCase();
    if (name !== undefined) macros.set(name, expand(body ?? value ?? '').slice(0, 200));
    const words = wordsOf(expand(/^Build(?:Requires|PreReq)\s*:([^#]*)/i.exec(line)?.[1] ?? ''));
    for (const [at, word] of words.entries()) {
      if (!OPERATOR.test(word) && !OPERATOR.test(words[at - 1] ?? '')) required.add(word);
    }
  }
  return [...required];
}
