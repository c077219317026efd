import { join, resolve } from 'node:path';
import { ownerOf } from '../../competition/index.ts';
import { InputError, OrganizerFault } from '../../lib/index.ts';
import type { Blobs, RunnerKind } from '../../model/index.ts';
import { openRunner, type ImageRequest, type Runner, type Sandbox, type SandboxSpec } from '../../sandbox/index.ts';
import { STATE_FOLDER } from '../../store/index.ts';

export interface SetUpControls {
  /** Where set-ups run; in Docker if unset. */
  setUpRunner?: RunnerKind;
  /** Stops the running set-up, and skips the others. */
  signal?: AbortSignal;
  onProgress?: (line: string) => void;
}

/** Runs the set-ups of one import. No engine is asked for until the first one starts. */
export class SetUpRunner {
  private readonly folder: string;
  private readonly blobs: Blobs;
  private readonly controls: SetUpControls;
  private runner: Promise<Runner> | null = null;
  /** An image that could not be made is not tried again for each task. */
  private readonly images = new Map<string, ReturnType<Runner['prepareImage']>>();

  /** `folder` is the competition's. */
  constructor(folder: string, blobs: Blobs, controls: SetUpControls) {
    this.folder = resolve(folder);
    this.blobs = blobs;
    this.controls = controls;
  }

  /** A log shows the fix, so it stays in the state folder, which no kit or export includes. */
  logFileOf(id: string): string {
    return join(this.folder, STATE_FOLDER, 'import-logs', `${id}.log`);
  }

  /** Whatever goes wrong is an `InputError`, so that the tasks which are set up already are still reported. */
  async withSandbox<Result>(
    { source, arch }: Pick<ImageRequest, 'source' | 'arch'>,
    spec: Omit<SandboxSpec, 'image' | 'signal'>,
    use: (sandbox: Sandbox) => Promise<Result>,
  ): Promise<Result> {
    const {
      setUpRunner = 'docker',
      signal = new AbortController().signal,
      onProgress = () => undefined,
    } = this.controls;
    try {
      signal.throwIfAborted();
      const runner = await (this.runner ??= this.open(setUpRunner));
      const key = JSON.stringify([source, arch]);
      const image =
        this.images.get(key) ?? runner.prepareImage({ source, arch, blobs: this.blobs, onProgress, signal });
      this.images.set(key, image);
      const sandbox = await runner.open({ ...spec, image: await image, signal });
      return await use(sandbox).finally(() => sandbox.close());
    } catch (error) {
      if (signal.aborted) throw new InputError('The import was stopped.', 'Import again to go on.');
      if (error instanceof OrganizerFault) throw new InputError('Its set-up could not run.', error.message);
      throw error;
    }
  }

  async close(): Promise<void> {
    await (await this.runner?.catch(() => null))?.close();
  }

  private async open(kind: RunnerKind): Promise<Runner> {
    const runner = await openRunner(kind, { owner: ownerOf(this.folder) });
    await runner.sweep();
    return runner;
  }
}
