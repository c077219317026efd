const REPEAT = / \(repeat \d+\)$/;
const LINE_NUMBER = /(?<=\bline[ _:=]?|\.[a-z]{1,5}(?::|#L|\())\d+(?::\d+)?/gi;
// Runners such as Mocha add a duration only to a slow test, so durations are removed where the rest are replaced.
const DURATION = /(?:\b(?:in|took) |[([])?(?<![\w.])\d+(?:\.\d+)? ?(?:[nuµm]?s|secs?|seconds?)\b[)\]]?/g;
const CHANGING_PARTS = [
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi,
  /\b0x[\da-f]{6,}\b|(?<=[\w;]@)[\da-f]{5,8}\b/gi,
  /(?<!\d)\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?(?:[.,]\d+)?)?/g,
  /(?<!\d)\d\d?:\d\d:\d\d(?:[.,]\d+)?/g,
  /(?<=\/tmp\/)[^\s/\])'"]+/g,
  LINE_NUMBER,
];
const DAY_OR_MONTH =
  /^(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|(?:sep(?:tem)?|oct|octo|nov(?:em)?|dec(?:em)?)(?:ber)?)$/i;
// An id is untrusted and may be megabytes long.
const MOST_MASKED = 2000;

const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** The name in the report, which several tests may share. Stray spaces do not count. */
export function nameOf(id: string): string {
  return tidy(id.replace(REPEAT, ''));
}

/** The name without its addresses, dates, times, line numbers and temporary files. */
export function stableNameOf(id: string): string {
  const name = nameOf(id);
  if (name.length > MOST_MASKED || !/[\d/@]/.test(name)) return name;
  return tidy(CHANGING_PARTS.reduce((text, part) => text.replace(part, '*'), name).replace(DURATION, ''));
}

/** The stable name without any other number, such as a seed or a process id, and without days and months. */
export function shapeOf(id: string): string {
  return stableNameOf(id)
    .replace(/[a-z\d]+/gi, (word) => (DAY_OR_MONTH.test(word) || /^[\da-f]{6,}$/.test(word) ? '*' : word))
    .replace(/\d+(?:st|nd|rd|th)?/g, '*')
    .replace(/(?<=\*) ?[ap]m\b/gi, '')
    .replace(/ /g, '');
}

export function lineNumberIn(id: string): number {
  return parseInt(id.slice(0, MOST_MASKED).match(LINE_NUMBER)?.[0] ?? '0', 10);
}

/** Equal names are separate tests: the second `adds` becomes `adds (repeat 2)`. */
export function numberNamesakes<Test extends { id: string }>(tests: readonly Test[]): Test[] {
  const times = new Map<string, number>();
  return tests.map((test) => {
    const name = test.id.replace(REPEAT, '');
    const nth = (times.get(name) ?? 0) + 1;
    times.set(name, nth);
    return { ...test, id: nth === 1 ? name : `${name} (repeat ${nth})` };
  });
}
