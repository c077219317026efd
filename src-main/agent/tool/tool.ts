import { loadTree, type Tree } from '../../model/index.ts';
import type { CalibratedCase, Context } from '../../trial/index.ts';
import type { TestRelayHooks } from '../companion/test-relay.ts';
import { PLACES } from '../input/workspace.ts';
import { layOutTask } from './layout.ts';
import { testServiceFor } from './test-service.ts';
import { toolTaskOf } from './tool-task.ts';

/** What an agent gets besides its workspace under `agent_sandbox: writable`. */
export interface ToolSupport {
  layOut: (pathOf: (path: string) => string) => Tree;
  /** Variables of the environment, each of which names a folder. */
  folders: Record<string, string>;
  answerTest: TestRelayHooks['answer'];
}

export function toolSupportFor(context: Context, calibrated: CalibratedCase): ToolSupport | null {
  const { blobs } = context.store;
  const { settings, source } = calibrated.version;
  const task = toolTaskOf(blobs, calibrated);
  if (task === null) return null;
  return {
    layOut: (pathOf) => layOutTask(blobs, { ...task, settings }, loadTree(blobs, source), pathOf),
    folders: {
      PATCHCOURT_SETUP: task.setup,
      PATCHCOURT_EXPERIMENT: task.experiment,
      PATCHCOURT_OUTPUT: PLACES.aprOutput,
      PATCHCOURT_LOGS: PLACES.logs,
    },
    answerTest: testServiceFor(context, calibrated, task),
  };
}
