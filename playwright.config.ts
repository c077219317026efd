import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/e2e',
  // A journey mostly waits for one process at a time.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Generous, because no journey asserts a speed and the machine may be busy.
  timeout: 300_000,
  expect: { timeout: 60_000 },
});
