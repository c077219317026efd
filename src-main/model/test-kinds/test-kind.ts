import type { Hash } from '../../lib/index.ts';
import type { TreeFile } from '../content/tree.ts';

/** What a test consists of, in the same shape for every kind. */
export interface TestParts {
  /** The input, the script or the suite's file. */
  main: Hash;
  expected: Hash | null;
  /** The files that a proposed test brings along. */
  data: TreeFile[];
  /** The files that a proposed test lays over the suite's folder. */
  suiteFiles: TreeFile[];
}

export interface SizedBlob {
  blob: Hash;
  bytes: number;
}

/** How a test that is saved as NAME.EXTENSION, perhaps with a NAME.out, is read. */
interface TestFileFormat<CaseTest, Proposal> {
  /** In lower case, without the dot. */
  extension: string;
  /** Null when the test needs a NAME.out and has none. */
  caseTest(name: string, main: SizedBlob, expected: SizedBlob | null): CaseTest | null;
  proposal(parts: Pick<TestParts, 'main' | 'expected' | 'data'>): Proposal;
  /** The size of the test's files, or 0 if the stored test does not record it. */
  recordedBytes(test: CaseTest): number;
}

/**
 * All that Patchcourt needs to know about one kind of test, apart from how to run it.
 * `CaseTest` is stored for a case's own test and `Proposal` for an adversarial test. Both are hashed, so a released
 * kind's fields never change.
 */
export interface TestKindDefinition<CaseTest extends { kind: string }, Proposal extends { kind: string }> {
  name: CaseTest['kind'] | Proposal['kind'];
  /** An input keeps its bytes under `compare: exact`. Code gets LF line ends, may bring data and may read the source. */
  holds: 'input' | 'code';
  /** `output` is compared with NAME.out. A `report` names many tests, and each of them gets a result. */
  judgedBy: 'output' | 'exit-status' | 'report';
  timeLimit: 'test_seconds' | 'suite_seconds';
  /** The command that case.yaml must have, and what a team is told when it proposes a test for a case without it. */
  needs: { setting: 'run' | 'suite'; cause: string; cure: string } | null;
  /** Null when the file may have any name, because the suite's runner finds it. */
  file: TestFileFormat<CaseTest, Proposal> | null;
  /** The words of the dialog in which an organizer types a test. */
  form: { title: string; nameLabel: string; nameExample: string; contentLabel: string; contentHint: string | null };
  partsOf(test: CaseTest | Proposal): TestParts;
}
