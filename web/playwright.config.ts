import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

/** `$CHROMIUM`, or one on the path. Failing that, Playwright looks for its own. */
function chromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  return process.env.CHROMIUM ?? names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export default defineConfig({
  testDir: 'tests',
  forbidOnly: true,
  reporter: 'list',
  workers: 1,
  // No test measures time, so the limits only end a hang.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { launchOptions: { executablePath: chromium() }, viewport: { width: 1280, height: 800 } },
});
