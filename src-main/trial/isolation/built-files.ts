import { setTimeout as sleep } from 'node:timers/promises';
import type { Failure } from '../../model/index.ts';
import type { Workbench } from '../workbench.ts';
import {
  addedPaths,
  hasFineTimes,
  hasOnlyGrown,
  isEquivalent,
  isUntouched,
  movedFolderTimes,
  type Listing,
} from './listing.ts';
import { listAsBuilt, listFiles, restoreFiles, saveCopy } from './sandbox-files.ts';

// The kernel's clock for files ticks at least a hundred times a second.
const TICK_MS = { fine: 11, coarse: 1011 };

/** Keeps a workbench's files as the build left them. Make it before the first test runs. */
export class BuiltFiles {
  private readonly bench: Workbench;
  private readonly rebuild: () => Promise<Failure | null>;
  /** As built. Null if the files could not be listed: then every test is taken to have changed them. */
  private built: Listing | null = null;
  private copy: Buffer[] | null = null;
  /** As built or as last restored, and when that was. */
  private clean: Listing | null = null;
  private cleanAtMs = 0;
  /** `used` means that a test has run since the last look. A listing, or null, is what a look found changed. */
  private state: 'new' | 'clean' | 'used' | { found: Listing | null } = 'new';

  constructor(bench: Workbench, rebuild: () => Promise<Failure | null>) {
    this.bench = bench;
    this.rebuild = rebuild;
  }

  /** Whether a test has changed anything since `reset`. */
  async haveChanged(): Promise<boolean> {
    if (this.state === 'used') {
      const { clean } = this;
      const found = clean && (await listFiles(this.bench));
      this.state = clean && found && isUntouched(clean, found) ? 'clean' : { found };
    }
    return typeof this.state === 'object';
  }

  /** Makes the files as they were built, for the tests that run next. Fails only if the tree no longer builds. */
  async reset(): Promise<Failure | null> {
    if (this.state === 'new') await this.record();
    else if ((await this.haveChanged()) && !(await this.restore())) {
      [this.built, this.copy, this.clean] = [null, null, null];
      const failure = await this.rebuild();
      if (failure !== null) return { ...failure, message: `The tree had to be built again. ${failure.message}` };
      await this.record();
    }
    this.state = 'used';
    return null;
  }

  /** Waits until any change will get a later time than the listed ones, so that even one that is undone shows. */
  async awaitClockTick(): Promise<void> {
    if (this.clean === null) return;
    const leftMs = this.cleanAtMs + TICK_MS[hasFineTimes(this.clean) ? 'fine' : 'coarse'] - performance.now();
    if (leftMs > 0) await sleep(leftMs);
  }

  private async record(): Promise<void> {
    this.built = await listAsBuilt(this.bench);
    [this.clean, this.cleanAtMs] = [this.built, performance.now()];
    this.copy = this.built && (await saveCopy(this.bench, this.built));
  }

  /** Tries the cheap way first. Neither way is trusted: the files must list as they did after the build. */
  private async restore(): Promise<boolean> {
    const { bench, built, clean, copy } = this;
    const found = typeof this.state === 'object' ? this.state.found : null;
    if (built === null) return false;
    if (clean && found && hasOnlyGrown(clean, found)) {
      const change = { remove: addedPaths(clean, found) };
      if (this.accept(await restoreFiles(bench, change, movedFolderTimes(built, found)))) return true;
    }
    const replaced = copy && (await restoreFiles(bench, { replace: copy }, []));
    if (replaced === null || !this.accept(replaced)) return false;
    // BusyBox's tar does not keep the times of folders.
    const folderTimes = movedFolderTimes(built, replaced);
    return folderTimes.length === 0 || this.accept(await restoreFiles(bench, { remove: [] }, folderTimes));
  }

  private accept(restored: Listing | null): boolean {
    if (this.built === null || restored === null || !isEquivalent(this.built, restored)) return false;
    [this.clean, this.cleanAtMs] = [restored, performance.now()];
    return true;
  }
}
