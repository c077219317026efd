import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import type Docker from 'dockerode';
import { pack } from 'tar-stream';
import type { Background } from '../../../lib/index.ts';
import { ownLabels } from '../../ownership.ts';
import type { Image } from '../../sandbox.ts';
import { ACCOUNT_FILES, accountIn, type AccountFiles } from '../../supervision/account.ts';
import { ask, type Engine } from '../connection/engine.ts';
import { readFile } from '../images/set-up-container.ts';
import { removeContainer, removeVolume } from '../sweep.ts';
import { createVolumeWriter, VOLUME_FOLDER } from './volume-writer.ts';

export interface MountedAccount {
  name: string;
  mounts: Docker.MountSettings[];
  /** An /etc/hosts, for a sandbox that gets none from the engine. */
  hostsMount: Docker.MountSettings;
}

const HOSTS = '127.0.0.1\tlocalhost\n::1\tlocalhost ip6-localhost ip6-loopback\n';

function archiveOf(files: AccountFiles): Readable {
  const archive = pack();
  for (const name of ACCOUNT_FILES) archive.entry({ name, mode: 0o644 }, files[name]);
  archive.entry({ name: 'hosts', mode: 0o644 }, HOSTS);
  archive.finalize();
  return Readable.from(archive);
}

/**
 * An image is read-only and may be anyone's, so its /etc/passwd and /etc/group are covered by mended copies. Those are
 * written to a volume once for each image, through a container that is never started. All its sandboxes share them.
 */
export class Accounts {
  private readonly engine: Engine;
  private readonly owner: string;
  private readonly background: Background;
  private readonly byImage = new Map<string, Promise<MountedAccount>>();
  private readonly volumes: string[] = [];

  constructor(engine: Engine, owner: string, background: Background) {
    this.engine = engine;
    this.owner = owner;
    this.background = background;
  }

  of(image: Image): Promise<MountedAccount> {
    const account = this.byImage.get(image.id) ?? this.write(image);
    this.byImage.set(image.id, account);
    return account;
  }

  /** Call this when a sandbox did not start: the volume may have been pruned, or never written. */
  forget(image: Image): void {
    this.byImage.delete(image.id);
  }

  /** Call this once no sandbox is left. What cannot be removed now is left to a later sweep. */
  async remove(): Promise<void> {
    this.byImage.clear();
    await Promise.allSettled(this.volumes.splice(0).map((name) => removeVolume(this.engine, name)));
  }

  private async write(image: Image): Promise<MountedAccount> {
    const { engine } = this;
    const name = `patchcourt-${randomBytes(8).toString('hex')}-account`;
    this.volumes.push(name);
    try {
      const container = await createVolumeWriter(engine, name, image, ownLabels(this.owner));
      const account = accountIn({
        passwd: await readFile(engine, container, '/etc/passwd'),
        group: await readFile(engine, container, '/etc/group'),
      });
      await ask(
        engine,
        "write a user's account",
        container.putArchive(archiveOf(account.files), { path: VOLUME_FOLDER }),
      );
      // Only the newest engines can mount one file of a volume, but all can bind it by its path on their machine.
      const { Mountpoint } = await ask(engine, 'inspect a volume', engine.docker.getVolume(name).inspect());
      const mountOf = (file: string): Docker.MountSettings => {
        return { Type: 'bind', Source: `${Mountpoint}/${file}`, Target: `/etc/${file}`, ReadOnly: true };
      };
      return { name: account.name, mounts: ACCOUNT_FILES.map(mountOf), hostsMount: mountOf('hosts') };
    } finally {
      this.background.add(removeContainer(engine, name));
    }
  }
}
