import { defineConfig } from 'vitest/config';

// Apart from `npm test`, because these download from the npm registry.
export default defineConfig({
  test: { include: ['test/install/*.check.ts'], testTimeout: 1_200_000, hookTimeout: 300_000 },
});
