import type { Hash } from '../../lib/index.ts';
import type { TreeFile } from '../content/tree.ts';
import type { TestKindDefinition } from './test-kind.ts';

interface ScriptTest {
  kind: 'script';
  name: string;
  script: Hash;
}

interface ScriptProposal {
  kind: 'script';
  script: Hash;
  data: TreeFile[];
}

/** NAME.sh runs in the built source folder and must exit with 0. */
export const script: TestKindDefinition<ScriptTest, ScriptProposal> = {
  name: 'script',
  holds: 'code',
  judgedBy: 'exit-status',
  timeLimit: 'test_seconds',
  needs: null,
  file: {
    extension: 'sh',
    caseTest: (name, { blob }) => ({ kind: 'script', name, script: blob }),
    proposal: ({ main, data }) => ({ kind: 'script', script: main, data }),
    recordedBytes: () => 0,
  },
  form: {
    title: 'Script',
    nameLabel: 'Name',
    nameExample: 'ties',
    contentLabel: 'Script',
    contentHint: 'Runs in the built source folder. Exit 0 passes.',
  },
  partsOf: (test) => ({ main: test.script, expected: null, data: 'data' in test ? test.data : [], suiteFiles: [] }),
};
