import { describeDocker } from '../support/engines.ts';
import { testReplays } from './replay.ts';
import { ENGINE_SCRIPTS } from './script-engine.ts';

describeDocker('the pinned answers that need an engine', () => testReplays(ENGINE_SCRIPTS));
