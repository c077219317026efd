import { defineConfig } from 'vitest/config';

// Apart from `npm test`, because it writes fixtures.
export default defineConfig({ test: { include: ['test/released/record-pins.ts'], testTimeout: 1_800_000 } });
