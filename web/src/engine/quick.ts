// What the library answers at once. Whatever may take long is in `jobs.ts`.

import * as wasm from '../../generated/hanoi_wasm';
import type { Description, Graph, Position, Puzzle } from './types';

export { Game, Lesson } from '../../generated/hanoi_wasm';

/** Throws where this is no puzzle. */
export function describe(puzzle: Puzzle): Description {
  return JSON.parse(wasm.describe(JSON.stringify(puzzle))) as Description;
}

export function graphOf(puzzle: Puzzle): Graph | null {
  return JSON.parse(wasm.triangle(JSON.stringify(puzzle))) as Graph | null;
}

export function readPosition(puzzle: Puzzle, text: string): Position {
  return [...wasm.position(JSON.stringify(puzzle), text)];
}

export function readStep(text: string, length: bigint): bigint {
  return BigInt(wasm.step(text, String(length)));
}
