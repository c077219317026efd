import type { Hash } from '../../lib/index.ts';
import { io } from './io.ts';
import { script } from './script.ts';
import { suite } from './suite.ts';
import type { TestKindDefinition, TestParts } from './test-kind.ts';

/** A new kind that runs unlike these three also needs a mode in trial/driver. */
const TABLE = { io, script, suite };

export type TestKindName = keyof typeof TABLE;
export const TEST_KINDS = Object.keys(TABLE) as [TestKindName, ...TestKindName[]];

type Shapes<Row> =
  Row extends TestKindDefinition<infer CaseTest, infer Proposal> ? { caseTest: CaseTest; proposal: Proposal } : never;

/** One of a case's own tests. Texts are stored decoded (no byte-order mark, UTF-8), and scripts with LF line ends. */
export type Test = Shapes<(typeof TABLE)[TestKindName]>['caseTest'];

/** A test proposed in the rebuttal. It does not say who sent it. */
export type AdversarialTest = Shapes<(typeof TABLE)[TestKindName]>['proposal'];

export type TestKind = TestKindDefinition<Test, AdversarialTest>;

export function kindOf({ kind }: { kind: TestKindName }): TestKind {
  // This type makes the compiler refuse a row that is filed under another kind's name.
  const rows: { [Name in TestKindName]: TestKind & { name: Name } } = TABLE;
  return rows[kind];
}

export function partsOf(test: Test | AdversarialTest): TestParts {
  return kindOf(test).partsOf(test);
}

/** Such as ties.in for the input/output test `ties`. */
export function fileNameOf(test: { kind: TestKindName; name: string }): string {
  const { file } = kindOf(test);
  return file === null ? test.name : `${test.name}.${file.extension}`;
}

/** The texts to show for a test. */
export function textsOf(test: Test | AdversarialTest): Record<'input' | 'script' | 'expected', Hash | null> {
  const { main, expected } = partsOf(test);
  return kindOf(test).holds === 'input'
    ? { input: main, script: null, expected }
    : { input: null, script: main, expected };
}

/** Goes before a failure's message. One file can report many tests, and then the message must say which failed. */
export function failurePrefix(result: { kind: TestKindName; id: string }): string {
  return kindOf(result).judgedBy === 'report' ? `${result.id}: ` : '';
}
