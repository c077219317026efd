import { defineConfig } from 'vitest/config';

// Apart from `npm test`, because these need the cluster that run.ts starts.
export default defineConfig({
  test: {
    include: ['test/cluster/*.check.ts'],
    testTimeout: 600_000,
    fileParallelism: false,
    expect: { requireAssertions: true },
  },
});
