// The games that this browser keeps: one for each puzzle. `docs/page.md` has the keys, which later releases must read.

import { keep, recall } from '../browser';
import { Game, describe } from '../engine/quick';
import type { Puzzle } from '../engine/types';
import { readLink, readPuzzle, writeLink } from '../link';
import { reasonOf } from '../words';

const LAST_KEY = 'hanoi:last';

export function keyOf(puzzle: Puzzle): string {
  return `hanoi:game:${writeLink({ view: 'play', puzzle })}`;
}

/** The puzzle that was open last, or else the usual one. */
export function lastPuzzle(): Puzzle {
  try {
    const link = readLink(recall(LAST_KEY) ?? '');
    if (link.view === 'play' && describe(link.puzzle)) return link.puzzle;
  } catch {
    // It only picks what is shown first.
  }
  return readPuzzle();
}

/** The puzzle's game, or a new one with the reason why the stored one could not be opened. */
export function takeDown(puzzle: Puzzle): { game: Game; trouble?: string } {
  keep(LAST_KEY, writeLink({ view: 'play', puzzle }));
  const stored = recall(keyOf(puzzle));
  let trouble: string | undefined;
  if (stored !== null) {
    try {
      return { game: Game.restore(stored) };
    } catch (error) {
      keep(`hanoi:unread:${writeLink({ view: 'play', puzzle })}`, stored);
      trouble = `The game kept for this puzzle was set aside, as ${reasonOf(error)}.`;
    }
  }
  return { game: new Game(JSON.stringify(puzzle)), trouble };
}

/** Says whether the browser took it. */
export function putAway(puzzle: Puzzle, game: Game): boolean {
  return keep(keyOf(puzzle), game.store());
}
