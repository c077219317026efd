import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    exclude: ['test/fixtures/**'],
    // Generous, because no test asserts a speed and the machine may be busy with emulated builds.
    testTimeout: 300_000,
    hookTimeout: 900_000,
    expect: { requireAssertions: true },
  },
});
