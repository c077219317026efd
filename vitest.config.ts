import { defineConfig } from 'vitest/config';

// These run last and alone: one needs a quiet machine for its lone tries, and the other loads the machine on purpose.
const ALONE = ['test/trial/retry/load.test.ts', 'test/invariance/*.test.ts'];

const common = {
  // Generous, because no test asserts a speed and the machine may be busy with emulated builds.
  testTimeout: 300_000,
  hookTimeout: 900_000,
  expect: { requireAssertions: true },
};

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...common,
          name: 'together',
          include: ['test/**/*.test.{ts,tsx}'],
          exclude: ['test/fixtures/**', ...ALONE],
          // Most of a test's time is spent waiting for the engine, so even two cores have room for two.
          maxWorkers: 2,
        },
      },
      { test: { ...common, name: 'alone', include: ALONE, maxWorkers: 1, sequence: { groupOrder: 1 } } },
    ],
  },
});
