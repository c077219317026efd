import { describeDocker } from '../support/engines/engines.ts';
import { testFreshReplays } from './replay/replay.ts';
import { ENGINE_SCRIPTS } from './replay/script-engine.ts';

describeDocker('the pinned answers that need an engine', () => testFreshReplays(ENGINE_SCRIPTS));
