// Opens a sandbox, says so, and waits to be killed. Arguments: the runner's kind, the owner and the image as JSON.
import type { RunnerKind } from '../../src-main/model/vocabulary.ts';
import { openRunner } from '../../src-main/sandbox/runners/runners.ts';
import type { Image } from '../../src-main/sandbox/sandbox.ts';
import { dockerEnv } from '../support/engines/rig.ts';

const [kind, owner = '', image = ''] = process.argv.slice(2);
const runner = await openRunner(kind as RunnerKind, { owner, dockerHost: dockerEnv.DOCKER_HOST });
const limits = { tmpBytes: 1 << 20, memoryBytes: 1 << 28, cpus: 1, processes: 16, gpus: 0, lifetimeSeconds: 600 };
const { signal } = new AbortController();
const sandbox = await runner.open({ ...limits, image: JSON.parse(image) as Image, folders: [], signal });
const onStdout = () => console.log(sandbox.path('/tmp'));
await sandbox.exec({ script: 'echo; sleep 600', onStdout, timeoutSeconds: 600, outputLimitBytes: 100 });
