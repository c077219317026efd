import { z } from 'zod';
import { sandboxLost } from '../../supervision/container.ts';
import type { SupervisedContainer } from '../../supervision/supervised-container.ts';
import { ask, statusOf, type Engine } from '../connection/engine.ts';

export interface DiskUse {
  /** In the container's own layer and its image's volumes. */
  writtenBytes: number;
  /** On the engine's disk. */
  freeBytes: number;
}

/** The disk of a container that writes to its image. */
export interface Disk {
  use(): Promise<DiskUse>;
  /** Resolves when every process of the container is dead. */
  kill(): Promise<void>;
}

// Code can make its files impossible to walk. The room that is left on the disk must still be read then.
const sizeSchema = z.object({ SizeRw: z.number().nonnegative() }).catch({ SizeRw: 0 });

/** No figure comes from the container itself, whose code can replace every program in it. */
export function diskOf(engine: Engine, name: string, companion: SupervisedContainer): Disk {
  const container = engine.docker.getContainer(name);
  return {
    async use(): Promise<DiskUse> {
      const [inspected, lines] = await Promise.all([
        ask(engine, 'measure a container', container.inspect({ size: true } as object)).catch(() => null),
        companion.order('disk'),
      ]);
      if (lines === null) throw sandboxLost('lost its companion');
      const [freeBlocks = 0, blockBytes = 0, volumesKib = 0] = lines.map((line) => parseInt(line, 10));
      return {
        writtenBytes: sizeSchema.parse(inspected).SizeRw + volumesKib * 1024,
        freeBytes: freeBlocks * blockBytes,
      };
    },
    async kill(): Promise<void> {
      await ask(engine, 'kill a container', container.kill()).catch((error: unknown) => {
        // The container has stopped already.
        if (statusOf(error) !== 409) throw error;
      });
      await ask(engine, 'wait for a container', container.wait());
    },
  };
}
