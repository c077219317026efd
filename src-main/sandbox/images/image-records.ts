import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashBytes, settingsFolder } from '../../lib/index.ts';

const PLATFORMS = 'platforms.json';

/**
 * Which images of an engine this user's Patchcourt has made, and which competitions have used each. Pruning relies on
 * it. Each fact is a small file in a folder named by the image's id, so that runs at the same time need no lock.
 */
export class ImageRecords {
  private readonly folder: string;
  private readonly user: string;

  /** `owner` stands for the competition. */
  constructor(engineAddress: string, owner: string) {
    this.folder = join(settingsFolder(), 'image-records', hashBytes(engineAddress).slice(0, 16));
    this.user = `used-by-${hashBytes(owner).slice(0, 16)}`;
  }

  noteMade(id: string, tag: string): void {
    this.write(id, `made-as-${hashBytes(tag).slice(0, 16)}`, tag);
  }

  noteUsed(id: string): void {
    this.write(id, this.user, '');
  }

  notePlatforms(id: string, platforms: object): void {
    this.write(id, PLATFORMS, JSON.stringify(platforms));
  }

  /** What `notePlatforms` was given. Null if it was never called for this image, or its file is damaged. */
  platformsOf(id: string): unknown {
    try {
      return JSON.parse(readFileSync(join(this.folderOf(id), PLATFORMS), 'utf8'));
    } catch {
      return null;
    }
  }

  /** The ids of the images that this competition has used. */
  used(): string[] {
    const digests = existsSync(this.folder) ? readdirSync(this.folder) : [];
    return digests.map((digest) => `sha256:${digest}`).filter((id) => this.factsOf(id).includes(this.user));
  }

  /** The tags under which the image was made. None for an image that was pulled, loaded or made by someone else. */
  madeAs(id: string): string[] {
    const made = this.factsOf(id).filter((name) => name.startsWith('made-as-'));
    return made.map((name) => readFileSync(join(this.folderOf(id), name), 'utf8'));
  }

  isUsedByOthers(id: string): boolean {
    return this.factsOf(id).some((name) => name.startsWith('used-by-') && name !== this.user);
  }

  /** This competition no longer needs the image, so the last competition that uses it may remove it. */
  release(id: string): void {
    rmSync(join(this.folderOf(id), this.user), { force: true });
  }

  forget(id: string): void {
    rmSync(this.folderOf(id), { recursive: true, force: true });
  }

  private folderOf(id: string): string {
    return join(this.folder, id.replace(/^sha256:|[^0-9a-f]/g, ''));
  }

  private factsOf(id: string): string[] {
    return existsSync(this.folderOf(id)) ? readdirSync(this.folderOf(id)) : [];
  }

  private write(id: string, name: string, content: string): void {
    const path = join(this.folderOf(id), name);
    if (existsSync(path) && name !== PLATFORMS) return;
    try {
      mkdirSync(this.folderOf(id), { recursive: true });
      writeFileSync(path, content);
    } catch {
      // A settings folder that cannot be written must not stop the judging.
    }
  }
}
