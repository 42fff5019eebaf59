// Times the built page from the paste of a million moves to their verdict, in Chromium.

import { chromium } from '@playwright/test';

const DISKS = 20;
const RUNS = 5;

/**
 * Runs in the page.
 * @param {number} disks
 * @returns {Promise<{ verdict: number, longestPause: number }>} milliseconds
 */
async function paste(disks) {
  const lines = [];
  (function hanoi(n, from, to, spare) {
    if (n === 0) return;
    hanoi(n - 1, from, spare, to);
    lines.push(`Move disk ${n} from ${from} to ${to}`);
    hanoi(n - 1, spare, to, from);
  })(disks, 'A', 'C', 'B');
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', lines.join('\n'));

  const began = performance.now();
  let [last, longestPause] = [began, 0];
  document.querySelector('textarea').dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  while (!document.querySelector('[role=status]').textContent.includes('optimal')) {
    await new Promise((resolve) => setTimeout(resolve, 5));
    [last, longestPause] = [performance.now(), Math.max(longestPause, performance.now() - last)];
  }
  return { verdict: Math.round(last - began), longestPause: Math.round(longestPause) };
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const runs = [];
while (runs.length < RUNS) {
  const page = await browser.newPage();
  await page.goto(`${new URL('dist/index.html', import.meta.url)}#view=check&disks=${DISKS}`);
  await page.waitForSelector('textarea');
  runs.push(await page.evaluate(paste, DISKS));
  await page.close();
}
await browser.close();
console.table(runs);
