import { structuredPatch } from 'diff';
import { useMemo, type ReactNode } from 'react';
import { Loaded, Notice, ProblemText } from '../components/layout/states.tsx';
import { formatBytes } from '../components/text/format.ts';
import { DiffViewer } from './diff/diff-viewer.tsx';
import { PlainText } from './plain-text.tsx';
import { splitLines, useStoredText } from './stored-text.ts';

const MOST_SHOWN_CHARACTERS = 20_000;
// Bounds the work on two outputs that have little in common.
const MOST_EDITS = 1000;

/** Each is a stored blob, or null where the test has none. */
export interface TestTexts {
  input?: string | null;
  script?: string | null;
  expected?: string | null;
  actual?: string | null;
  errors?: string | null;
}

function diffOutputs(expected: string, actual: string): string {
  const whole = (sign: string, text: string): string[] => splitLines(text).map((line) => sign + line);
  const patch = structuredPatch('', '', expected, actual, '', '', { maxEditLength: MOST_EDITS, context: 50 });
  const hunks = patch?.hunks ?? [{ oldStart: 1, newStart: 1, lines: [...whole('-', expected), ...whole('+', actual)] }];
  const body = hunks.map((hunk) => `@@ -${hunk.oldStart} +${hunk.newStart} @@\n${hunk.lines.join('\n')}\n`);
  return `diff --git a/output b/output\n--- a/output\n+++ b/output\n${body.join('')}`;
}

function TextBox({ title, blob }: { title: string; blob: string }): ReactNode {
  const { data, problem } = useStoredText(blob);
  const cut = data !== undefined && data.text.length > MOST_SHOWN_CHARACTERS;
  return (
    <section>
      <p className="test-heading">
        {title}
        {cut && ` (the start of ${formatBytes(data.bytes)})`}
      </p>
      <pre className="test-text" role="group" aria-label={title} tabIndex={0}>
        {problem && <ProblemText problem={problem} />}
        {data?.text === '' && <span className="muted">Empty</span>}
        <PlainText text={data?.text.slice(0, MOST_SHOWN_CHARACTERS) ?? ''} />
      </pre>
    </section>
  );
}

function OutputDiff({ expected, actual }: { expected: string; actual: string }): ReactNode {
  const wanted = useStoredText(expected);
  const got = useStoredText(actual);
  const [before, after] = [wanted.data, got.data];
  const diff = useMemo(() => before && after && diffOutputs(before.text, after.text), [before, after]);
  const cut = [before, after].find((side) => side !== undefined && side.shownBytes < side.bytes);
  return (
    <div className="fill test-output">
      {cut && <Notice>Only the first {formatBytes(cut.shownBytes)} are compared here.</Notice>}
      <div className="test-sides">
        <p className="test-heading">Expected</p>
        <p className="test-heading">Actual{after?.bytes === 0 && ' (it printed nothing)'}</p>
      </div>
      <Loaded resource={before === undefined ? wanted : got}>
        {() => <DiffViewer diff={diff ?? ''} label="Expected and actual output" bare />}
      </Loaded>
    </div>
  );
}

/** A test's input, with its expected and actual output as a diff. */
export function TestViewer({ input, script, expected, actual, errors }: TestTexts): ReactNode {
  const differs = expected && actual && expected !== actual;
  const rows: [string, string | null | undefined][][] = [
    [
      ['Input', input],
      ['Script', script],
    ],
    differs
      ? []
      : [
          ['Expected', expected],
          [expected ? 'Actual' : 'Output', actual],
        ],
    [['Standard error', errors]],
  ];
  return (
    <div className={differs ? 'fill' : 'scroll test-roomy'}>
      {rows
        .filter((row) => row.some(([, blob]) => blob))
        .map((row) => (
          <div key={row[0]?.[0]} className="test-texts">
            {row.map(([title, blob]) => blob && <TextBox key={title} title={title} blob={blob} />)}
          </div>
        ))}
      {differs && <OutputDiff expected={expected} actual={actual} />}
    </div>
  );
}
