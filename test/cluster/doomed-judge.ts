// Opens a sandbox for the owner that is its argument, says so, and waits to be killed.
import { smallSpec } from '../../src-main/sandbox/small-spec.ts';
import { KubernetesRunner } from '../../src-main/sandbox/kubernetes/kubernetes-runner.ts';
import { C } from '../support/engines/images.ts';
import { clusterSettings } from './support.ts';

const runner = await KubernetesRunner.connect(clusterSettings().kubernetes, process.argv[2]);
const { signal } = new AbortController();
const image = await runner.images.prepare({
  source: { kind: 'packages', packages: C },
  arch: null,
  signal,
  onProgress: () => {},
});
const sandbox = await runner.open(smallSpec(image, signal));
await sandbox.exec({
  script: 'echo; sleep 600',
  onStdout: () => console.log(),
  timeoutSeconds: 600,
  outputLimitBytes: 100,
});
