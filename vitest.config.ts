import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    exclude: ['test/fixtures/**'],
    // Most of a test's time is spent waiting for the engine, so even two cores have room for two.
    maxWorkers: 2,
    // Generous, because no test asserts a speed and the machine may be busy with emulated builds.
    testTimeout: 300_000,
    hookTimeout: 900_000,
    expect: { requireAssertions: true },
  },
});
