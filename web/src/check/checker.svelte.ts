import { download, keep, recall } from '../browser';
import { csv } from '../csv';
import { Background, Cancelled } from '../engine/background';
import type { CheckOptions, CheckView, Excerpt } from '../engine/types';
import { reasonOf, sentence } from '../words';
import { Replay } from './replay.svelte';

const TEXT_KEY = 'hanoi:text';
const TYPING_MILLISECONDS = 250;

export interface Source {
  name: string;
  content: Blob;
}

/** What came of one list: a report, or why it could not be read. */
export type Result = Source & ({ view: CheckView; error?: undefined } | { view?: undefined; error: string });

export interface Shown {
  result: Result;
  excerpt: Excerpt | undefined;
  replay: Replay | undefined;
}

/** Checking: whenever the lists or the options change, a worker checks them again. */
export class Checker {
  options = $state.raw<CheckOptions>({});
  text = $state(recall(TEXT_KEY, 'sessionStorage') ?? '');
  /** While there are files, they are checked in place of the text, which waits. */
  files = $state.raw<Source[]>([]);
  results = $state.raw<Result[]>([]);
  shown = $state.raw<Shown>();
  /** What is wrong with the options. */
  problem = $state('');
  state = $state<'idle' | 'busy' | 'stopped'>('idle');

  #background = new Background();
  #timer: ReturnType<typeof setTimeout> | undefined;

  open(options: CheckOptions): void {
    this.options = options;
    this.#checkSoon();
  }

  type(text: string): void {
    this.text = text;
    keep(TEXT_KEY, text, 'sessionStorage');
    this.#checkSoon();
  }

  takeFiles(files: File[]): void {
    this.take(files.map((file) => ({ name: file.name, content: file })));
  }

  take(files: Source[]): void {
    [this.files, this.results, this.shown] = [files, [], undefined];
    void this.check();
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#background.cancel();
    [this.state, this.shown] = ['stopped', undefined];
  }

  async check(): Promise<void> {
    const typed = this.text.trim() === '' ? [] : [{ name: 'Your text', content: new Blob([this.text]) }];
    const sources = this.files.length > 0 ? this.files : typed;
    const shownName = this.shown?.result.name;
    clearTimeout(this.#timer);
    await this.#work(async () => {
      await this.#background.run('checkOptions', this.options);
      this.problem = '';
      const results: Result[] = [];
      for (const source of sources) {
        results.push(await this.#checkOne(source));
        this.results = [...results];
      }
      this.results = results;
      const first =
        results.find(({ name }) => name === shownName) ??
        results.find(({ view }) => !view?.report.solved) ??
        results[0];
      this.shown = first && (await this.#inFull(first, first === results.at(-1)));
    });
  }

  async show(result: Result): Promise<void> {
    if (this.state === 'busy' && this.results.length < this.files.length) return;
    await this.#work(async () => {
      this.shown = await this.#inFull(result, false);
    });
  }

  saveTable(): void {
    const titles = [
      'file',
      'verdict',
      'solved',
      'disks',
      'moves',
      'fewest',
      'first_wasted',
      'fault_line',
      'bugs',
      'note',
    ];
    const rows = this.results.map(({ name, view, error }) => {
      if (!view) return [name, 'unreadable', false, null, null, null, null, null, null, error];
      const { verdict, solved, position, moves, shortest, first_wasted, fault, bugs } = view.report;
      const disks = position && view.puzzle.start.length;
      return [
        name,
        verdict,
        solved,
        disks,
        moves,
        shortest,
        first_wasted,
        fault?.line ?? null,
        bugs.join(' '),
        view.complaint,
      ];
    });
    download('hanoi-check.csv', csv(titles, rows));
  }

  #checkSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.check(), TYPING_MILLISECONDS);
  }

  /** Does this in place of any work under way. */
  async #work(work: () => Promise<void>): Promise<void> {
    this.#background.cancel();
    this.shown?.replay?.close();
    this.state = 'busy';
    try {
      await work();
    } catch (error) {
      if (error instanceof Cancelled) return;
      [this.problem, this.results, this.shown] = [sentence(reasonOf(error)), [], undefined];
    }
    this.state = 'idle';
  }

  async #checkOne(source: Source): Promise<Result> {
    try {
      return { ...source, view: await this.#background.run('check', source.content, this.options) };
    } catch (error) {
      if (error instanceof Cancelled) throw error;
      return { ...source, error: reasonOf(error) };
    }
  }

  /** The worker keeps only the moves of the list that it checked last. */
  async #inFull(result: Result, isLast: boolean): Promise<Shown> {
    const { view } = isLast ? result : await this.#checkOne({ name: result.name, content: result.content });
    const line = view?.report.fault?.line ?? view?.report.misprint?.line ?? 1;
    const excerpt = await this.#background.run('excerpt', result.content, line).catch((error: unknown) => {
      // The result says why a file cannot be read.
      if (error instanceof Cancelled) throw error;
      return undefined;
    });
    const moment = view?.hasReplay && (await this.#background.run('at', view.report.moves));
    return { result, excerpt, replay: moment ? new Replay(this.#background, view.report.moves, moment) : undefined };
  }
}
