import type { Hash } from '../../lib/index.ts';
import type { TestKindDefinition } from './test-kind.ts';

interface IoTest {
  kind: 'io';
  name: string;
  input: Hash;
  expected: Hash;
  inputBytes: number;
  expectedBytes: number;
}

interface IoProposal {
  kind: 'io';
  input: Hash;
  /** Null takes the reference's output. */
  expected: Hash | null;
}

/** The case's `run` command reads NAME.in and must print NAME.out. */
export const io: TestKindDefinition<IoTest, IoProposal> = {
  name: 'io',
  holds: 'input',
  judgedBy: 'output',
  timeLimit: 'test_seconds',
  needs: {
    setting: 'run',
    cause: 'The case has no program to give an input to.',
    cure: 'Send a script, or a file for its suite.',
  },
  file: {
    extension: 'in',
    caseTest: (name, input, expected) =>
      expected && {
        kind: 'io',
        name,
        input: input.blob,
        expected: expected.blob,
        inputBytes: input.bytes,
        expectedBytes: expected.bytes,
      },
    proposal: ({ main, expected }) => ({ kind: 'io', input: main, expected }),
    recordedBytes: ({ inputBytes, expectedBytes }) => inputBytes + expectedBytes,
  },
  form: { title: 'Input and output', nameLabel: 'Name', nameExample: 'ties', contentLabel: 'Input', contentHint: null },
  partsOf: ({ input, expected }) => ({ main: input, expected, data: [], suiteFiles: [] }),
};
