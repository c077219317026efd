import type { TreeFile } from '../content/tree.ts';
import type { TestKindDefinition } from './test-kind.ts';

interface SuiteProposal {
  kind: 'suite';
  /** Keeps its name, because test runners find tests by their files' names. */
  file: TreeFile;
  data: TreeFile[];
}

/** A file that the case's `suite` command runs. A case's own such files are the `files` of its `TestSet`. */
export const suite: TestKindDefinition<never, SuiteProposal> = {
  name: 'suite',
  holds: 'code',
  judgedBy: 'report',
  timeLimit: 'suite_seconds',
  needs: { setting: 'suite', cause: 'The case has no suite to run this file.', cure: 'Send NAME.in or NAME.sh.' },
  file: null,
  form: {
    title: 'File for the suite',
    nameLabel: 'File name',
    nameExample: 'test_ties.py',
    contentLabel: 'Content',
    contentHint: null,
  },
  partsOf: ({ file, data }) => ({ main: file.blob, expected: null, data, suiteFiles: [file, ...data] }),
};
