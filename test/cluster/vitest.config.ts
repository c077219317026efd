import { defineConfig } from 'vitest/config';

const group = (groupOrder: number, names: string, maxWorkers: number) => ({
  test: {
    name: names,
    include: [`test/cluster/{${names}}.check.ts`],
    sequence: { groupOrder },
    maxWorkers,
    testTimeout: 600_000,
    expect: { requireAssertions: true },
  },
});

// Apart from `npm test`, because these need the cluster that run.ts starts. The second group needs all of its one node.
export default defineConfig({
  test: { projects: [group(0, 'conformance,confinement', 2), group(1, 'faults,gateway,verdicts', 1)] },
});
