import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

// Apart from `npm test`, because these take minutes and start an engine of their own.
export default defineConfig({
  test: {
    include: ['test/faults/*.{check,test}.ts'],
    env: { PATCHCOURT_HOME: join(tmpdir(), `patchcourt-home-${process.pid}`) },
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
