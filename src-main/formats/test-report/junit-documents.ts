export interface JunitDocuments {
  documents: string[];
  /** The text around the documents. */
  outside: string;
  /** A document begins and never ends. */
  isCut: boolean;
}

const TEXT_ENDS = new Map([
  ['<![CDATA[', ']]>'],
  ['<!--', '-->'],
]);
// A tag that is only mentioned, in a comment or in a program's output, is not followed by what a report holds.
const REPORT_START = /^<testsuites[^<>]*>\s*<testsuite\b|^<testsuite\b[^<>]*>\s*<(?:testcase|properties)\b/;

/** Finds the whole `<testsuite>` and `<testsuites>` elements among whatever else a command printed. */
export function findJunitDocuments(text: string): JunitDocuments {
  const marks = /<!\[CDATA\[|<!--|<\/testsuites?\s*>|<testsuites?(?=[\s/>])(?:[^<>"']|"[^<"]*"|'[^<']*'){0,4000}>/g;
  const open: number[] = [];
  const spans: { start: number; end: number }[] = [];
  const neverEnding = new Set<string>();
  for (let mark = marks.exec(text); mark !== null; mark = marks.exec(text)) {
    const [tag] = mark;
    const textEnd = TEXT_ENDS.get(tag);
    if (textEnd !== undefined) {
      if (open.length === 0 || neverEnding.has(tag)) continue;
      const end = text.indexOf(textEnd, marks.lastIndex);
      if (end === -1) neverEnding.add(tag);
      else marks.lastIndex = end;
    } else if (tag.startsWith('</') || tag.endsWith('/>')) {
      const start = tag.startsWith('</') ? open.pop() : mark.index;
      if (start === undefined) continue;
      while ((spans.at(-1)?.start ?? -1) > start) spans.pop();
      spans.push({ start, end: marks.lastIndex });
    } else open.push(mark.index);
  }
  const gaps = [0, ...spans.map(({ end }) => end)].map((from, at) => text.slice(from, spans[at]?.start));
  return {
    documents: spans.map(({ start, end }) => text.slice(start, end)),
    outside: gaps.join('\n'),
    isCut: open.some((start) => REPORT_START.test(text.slice(start, start + 4000))),
  };
}
