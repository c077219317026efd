import { defineConfig } from 'vitest/config';

// What test/rig/guest.sh prints.
const hosts = (process.env.PATCHCOURT_TEST_GUEST_HOSTS ?? '').trim().split(/\s+/);

// Apart from `npm test`, because the guest that run.ts boots is emulated. It has room for one test at a time.
export default defineConfig({
  test: {
    projects: ['docker', 'podman', 'rootless'].map((name, groupOrder) => ({
      test: {
        name,
        include: ['test/guest/*.check.ts'],
        env: { PATCHCOURT_TEST_DOCKER_HOST: hosts[groupOrder] ?? '', PATCHCOURT_NO_SKIPS: '1' },
        sequence: { groupOrder },
        maxWorkers: 1,
        testTimeout: 1_800_000,
        hookTimeout: 600_000,
        expect: { requireAssertions: true },
      },
    })),
  },
});
