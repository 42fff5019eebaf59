// What a worker does for the page.

import * as wasm from '../../generated/hanoi_wasm';
import { csv } from '../csv';
import type { CheckOptions, CheckView, Excerpt, LogRow, Moment, Position, Puzzle, Resumed } from './types';

/** The list that was checked last, to step through. */
let checked: wasm.Checked | undefined;

async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

export const jobs = {
  async start(module: ArrayBuffer): Promise<void> {
    await wasm.default({ module_or_path: module });
  },

  way(puzzle: Puzzle, position: Position, insists: boolean): string {
    return wasm.way(JSON.stringify(puzzle), new Uint8Array(position), insists);
  },

  log(stored: string): Blob {
    const rows = (JSON.parse(wasm.rows(stored)) as LogRow[]).map((row) => {
      return [(row.milliseconds / 1000).toFixed(3), row.action, row.moves, row.disk, row.from, row.to, row.distance];
    });
    return csv(['seconds', 'action', 'moves', 'disk', 'from', 'to', 'distance'], rows);
  },

  async resume(file: Blob): Promise<Resumed> {
    return JSON.parse(wasm.resume(await bytesOf(file))) as Resumed;
  },

  checkOptions(options: CheckOptions): void {
    wasm.checkOptions(JSON.stringify(options));
  },

  async check(file: Blob, options: CheckOptions): Promise<CheckView> {
    checked?.free();
    checked = undefined;
    checked = new wasm.Checked(await bytesOf(file), JSON.stringify(options));
    return JSON.parse(checked.view()) as CheckView;
  },

  async excerpt(file: Blob, line: number): Promise<Excerpt> {
    return JSON.parse(wasm.excerpt(await bytesOf(file), line)) as Excerpt;
  },

  at(step: number): Moment | null {
    return checked ? (JSON.parse(checked.at(step)) as Moment) : null;
  },
};

export type Jobs = typeof jobs;
export interface Request {
  id: number;
  job: keyof Jobs;
  args: unknown[];
}
/** After a `fatal` error the module's memory cannot be trusted. */
export type Reply = { id: number; value: unknown } | { id: number; error: string; fatal: boolean };
