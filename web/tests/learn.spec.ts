import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { button, downloaded, fill, open, status, test } from './page';

const running = (page: Page) => page.locator('[aria-current=step]');

test('the recursion steps by line and by move, both ways', async ({ page }) => {
  await open(page, '#view=learn&disks=2');
  await page.keyboard.press('ArrowRight');
  await button(page, 'Next line').click();
  await expect(running(page)).toHaveText('hanoi(n - 1, source, spare, target)');
  await expect(status(page)).toHaveText('To free disk 2, a call takes disk 1 from left to mid.');
  await button(page, 'Next move').click();
  await expect(page.getByRole('row')).toHaveText([
    /n/,
    /1\s*left\s*mid\s*right\s*runs line 5/,
    /2\s*left\s*right\s*mid\s*waits at line 4/,
  ]);
  await expect(page.getByRole('button', { name: '1 disk from left to mid: running' })).toBeVisible();
  await button(page, 'Previous line').click();
  await expect(running(page)).toHaveText('return');
  await expect(page.getByText('Move 0 of 3')).toBeVisible();
  await page.getByLabel('Speed').selectOption('100 moves/s');
  await button(page, 'Run').click();
  await expect(status(page)).toHaveText('Every call has returned, after 3 moves.');
});

test('with 64 disks it jumps to move 2^63, which the address keeps', async ({ page }) => {
  await open(page, '#view=learn');
  await fill(page, 'Disks', '64');
  await fill(page, 'Go to move', '2^63');
  await expect(status(page)).toContainText('disk 64 moves from left to right');
  await expect(page).toHaveURL(/move=9223372036854775808/);
  await page.reload();
  await button(page, 'Three stacks').click();
  await expect(status(page)).toHaveText('Disk 64 is popped off left and pushed onto right: the only other move.');
  await fill(page, 'Go to move', '2^64');
  await expect(page.getByRole('alert')).toContainText('the last is move 18446744073709551615');
});

test('a presenter’s keys step on after any control has been used', async ({ page }) => {
  await open(page, '#view=learn');
  await button(page, 'Java').click();
  await page.keyboard.press('Shift+ArrowRight');
  await fill(page, 'Go to move', '1');
  await page.keyboard.press('Shift+PageDown');
  await page.getByLabel('Speed').press('Shift+PageDown');
  await expect(page).toHaveURL(/code=java&move=3$/);
  await expect(page.getByLabel('Speed')).toHaveValue('1 line/s');
});

test('the stack method says why each other action is barred', async ({ page }) => {
  await open(page, '#view=learn&disks=2&rule=adjacent&method=stack&move=2');
  await expect(page.getByRole('row')).toHaveText([/larger disk on a smaller/, /undo the last move/, /taken/, /empty/]);
});

test('each line of each lesson is one line of each listing', async ({ page }) => {
  for (const lesson of ['classic', 'adjacent'].flatMap((rule) =>
    ['recursive', 'stack'].map((method) => `rule=${rule}&method=${method}`),
  )) {
    for (const code of ['python', 'java', 'c']) {
      await open(page, `#view=learn&disks=4&${lesson}&code=${code}`);
      await expect(page).toHaveURL(/v=1/);
      const counts = await page.evaluate(async () => {
        const next = document.querySelector<HTMLElement>('[aria-label="Next line"]');
        const counts = new Set<number>();
        // All kinds of line occur among the first hundred.
        for (let line = 0; line < 100; line++) {
          counts.add(document.querySelectorAll('[aria-current=step]').length);
          next?.click();
          await Promise.resolve();
        }
        return [...counts];
      });
      expect(counts, `${lesson} in ${code}`).toEqual([1]);
    }
  }
});

test('a listing downloads as the program, without its marks', async ({ page }) => {
  await open(page, '#view=learn&code=java');
  const source = readFileSync(new URL('../listings/ClassicRecursive.java', import.meta.url), 'utf8');
  expect(await downloaded(page, 'Download ClassicRecursive.java')).toBe(source.replace(/ \/\/ \[.*\]$/gm, ''));
});
