import type { SessionOptions } from '../../judge/index.ts';
import type { Drift, RunnerKind } from '../../model/index.ts';
import type { Waiting } from '../../store/index.ts';
import type { Activities } from '../../trial/index.ts';

export interface EngineOptions extends Pick<SessionOptions, 'onBug'>, Pick<Waiting, 'onWait'> {
  runner?: RunnerKind;
  jobs?: number;
  /** Judges on a cluster without first proving that its sandboxes are cut off from the network. */
  allowUnenforcedNetwork?: boolean;
  signal?: AbortSignal;
  activities?: Activities;
  /** Set when code from outside the folder will run, as in a dry run. */
  bringsCode?: boolean;
  /** Takes images as their names stand now, even after a freeze. */
  unpinned?: boolean;
  onDrift?: (drift: Drift) => void;
}
