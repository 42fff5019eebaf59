import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { button, downloaded, drag, fill, open, peg, status, test, upload } from './page';

const data = (name: string) =>
  readFileSync(new URL(`../../crates/hanoi-core/tests/data/${name}`, import.meta.url), 'utf8');

test('a game is won by dragging, tapping and the keyboard, and offers the next size', async ({ page }) => {
  await open(page);
  await drag(page, peg(page, 'left'), peg(page, 'right'));
  await peg(page, 'left').click();
  await peg(page, 'mid').click();
  await expect(page.getByText('On course: 5 to go')).toBeVisible();
  for (const key of ['ArrowRight', 'Enter', 'ArrowLeft', 'Space']) await page.keyboard.press(key);
  await page.keyboard.type('13212313');
  await expect(status(page)).toHaveText('Solved in 7 moves, the fewest possible!');
  await button(page, 'Try 4 disks').click();
  await expect(peg(page, 'left')).toHaveAccessibleName('left: from the top, 1, 2, 3, 4');
  await page.goBack();
  await expect(peg(page, 'right')).toHaveAccessibleName('right: from the top, 1, 2, 3; the goal');
});

test('a forbidden move is shown before it is tried, and its refusal says why', async ({ page }) => {
  await open(page, '#rule=adjacent');
  await expect(page.getByRole('img', { name: 'Allowed: left ↔ mid ↔ right' })).toBeVisible();
  await page.keyboard.type('1');
  await expect(peg(page, 'right')).toHaveAccessibleName(/not allowed$/);
  await page.keyboard.type('3');
  await expect(status(page)).toHaveText('Refused: the rule allows no move from left to right.');
  await page.keyboard.type('1212');
  await expect(status(page)).toHaveText('Refused: disk 2 cannot go on the smaller disk 1 on mid.');
});

test('a detour is seen, and a hint and a finish go on from it', async ({ page }) => {
  await open(page, '#disks=6');
  await page.keyboard.type('13h');
  await expect(status(page)).toHaveText('Hint: move disk 1 from right to mid.');
  await expect(page.getByText('Off course by 1: 63 to go')).toBeVisible();
  await button(page, 'Finish it').click();
  await page.keyboard.type('f');
  await expect(status(page)).toHaveText('Finished for you, in 64 moves in all.');
  await button(page, 'Undo').click();
  await expect(status(page)).toHaveText('Undid 63 moves.');
});

test('a second f skips to the end, even before the first has its answer', async ({ page }) => {
  await open(page, '#disks=12');
  await page.evaluate(() => [...'13ff'].forEach((key) => window.dispatchEvent(new KeyboardEvent('keydown', { key }))));
  await expect(status(page)).toHaveText('Finished for you, in 4096 moves in all.');
});

test.describe('on a phone', () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 700 } });

  test('taps play, and set up a position', async ({ page }) => {
    await open(page);
    for (const name of ['left', 'right']) await peg(page, name).tap();
    await expect(status(page)).toHaveText('Disk 1 went to right.');
    await button(page, 'Set up…').tap();
    const start = page.getByRole('group', { name: 'Start' });
    await peg(start, 'left').tap({ position: { x: 40, y: 10 } });
    await peg(start, 'mid').tap();
    await expect(page.getByLabel('Start as text')).toHaveValue('3 2 / 1 /');
  });
});

test('a game survives a reload with what can be redone, and its log downloads', async ({ page }) => {
  await open(page, '#name==1&name=b&name=c');
  await page.keyboard.type('1312u');
  await page.reload();
  await button(page, 'Redo').click();
  await expect(peg(page, 'b')).toHaveAccessibleName('b: from the top, 2');
  const rows = (await downloaded(page, 'Log as CSV')).trim().split('\r\n');
  expect(rows.map((row) => row.replace(/^\d+\.\d{3}/, 'time'))).toEqual([
    'seconds,action,moves,disk,from,to,distance',
    "time,move,1,1,'=1,c,6",
    "time,move,2,2,'=1,b,5",
    'time,undo,1,,,,6',
    'time,redo,2,,,,5',
  ]);
});

test('two tabs play one game', async ({ page, context }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) await open(tab);
  await page.getByRole('link', { name: 'Learn' }).click();
  await other.keyboard.type('13');
  await page.getByRole('link', { name: 'Play' }).click();
  await expect(peg(page, 'right')).toHaveAccessibleName(/from the top, 1;/);
});

test('a game that the terminal saved opens, and is saved as the same file', async ({ page }) => {
  await open(page);
  await page.locator('[type=file]').setInputFiles(upload('game.txt', data('game-v1.txt')));
  await expect(status(page)).toHaveText('Resumed after 3 moves.');
  expect(await downloaded(page, 'Save')).toBe(data('game-v1.txt'));
  await page.locator('[type=file]').setInputFiles(upload('poem.txt', 'Roses are red'));
  await expect(status(page)).toHaveText('poem.txt cannot be opened: no moves were found.');
  expect(await downloaded(page, 'Save')).toBe(data('game-v1.txt'));
});

test('a stored game of version 1 opens for good, and one that cannot be read is kept', async ({ page }) => {
  const link = '#v=1&view=play&disks=3&rule=classic&name=west&name=to&name=east+end';
  await open(page, '#view=learn');
  await page.evaluate(
    ([link, game]) => {
      localStorage.setItem(`hanoi:game:${link}`, game);
      localStorage.setItem('hanoi:game:#v=1&view=play&disks=5&rule=classic', '{"version":2}');
      localStorage.setItem('hanoi:last', link);
    },
    [link, data('page-game-v1.json')],
  );
  await open(page);
  await expect(peg(page, 'to')).toHaveAccessibleName('to: from the top, 1, 2');
  await expect(page.getByRole('region', { name: 'Score' })).toContainText('0:08');
  await open(page, '#disks=5');
  await expect(status(page)).toContainText('set aside, as it has version 2');
  expect(await page.evaluate(() => localStorage['hanoi:unread:#v=1&view=play&disks=5&rule=classic'])).toBe(
    '{"version":2}',
  );
});

test('a puzzle is set up by dragging, typing and ticking', async ({ page }) => {
  await open(page);
  await button(page, 'Set up…').click();
  const start = page.getByRole('group', { name: 'Start' });
  await drag(page, start.locator('[data-disk="2"]'), peg(start, 'mid'));
  await page.getByLabel('From left to right').uncheck();
  await page.getByLabel('Name of peg 1').fill('mid');
  await button(page, 'Play this puzzle').click();
  await expect(page.getByRole('alert')).toContainText('Two pegs are named "mid"');
  await page.getByLabel('Name of peg 1').fill('<b>x');
  await fill(page, 'Goal as text', '1 / 3 2 / 1');
  await expect(page.getByRole('alert').first()).toHaveText('Disk 1 is in the position twice.');
  await fill(page, 'Goal as text', '1 / 3 2 /');
  await button(page, 'Play this puzzle').click();
  await expect(page).toHaveURL(
    /#v=1&view=play&disks=3&arcs=AB,BA,BC,CA,CB&from=ABA&to=ABB&name=%3Cb%3Ex&name=mid&name=right$/,
  );
  await expect(page.getByRole('region', { name: 'Game' }).getByText('<b>x')).toBeVisible();
});

test('a puzzle out of reach, or without a solution, says so and can still be played', async ({ page }) => {
  await open(page, '#disks=2000&pegs=6&rule=cyclic');
  await page.keyboard.type('12h');
  await expect(status(page)).toHaveText(/^No hint: .*out of reach/);
  await open(page, '#arcs=AB,BA');
  await page.keyboard.type('12h');
  await expect(status(page)).toContainText('The goal cannot be reached from here, as disk 3');
});

test('a long search leaves the page free, and can be stopped', async ({ page }) => {
  await open(page, '#pegs=4&from=ABCDDCBACADBBDACCBDA&to=DCABBADCBDCAACBDDACB');
  // Both clicks are made before any answer can come, however fast the machine.
  const said = await button(page, 'Hint').evaluate(async (hint: HTMLElement) => {
    hint.click();
    await Promise.resolve();
    const said = document.querySelector('[role=status]')?.textContent;
    document.querySelector<HTMLElement>('[role=status] + button')?.click();
    return said;
  });
  expect(said).toContain('Searching');
  await expect(status(page)).toHaveText('Stopped.');
  await open(page, '#pegs=4&from=ABCD&to=D');
  await page.keyboard.type('h');
  await expect(status(page)).toContainText('Hint: move disk');
});
