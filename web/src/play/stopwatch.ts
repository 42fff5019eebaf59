/** The milliseconds that a game has been played for. */
export class Stopwatch {
  #banked: number;
  #since: number | undefined;

  constructor(milliseconds: number) {
    this.#banked = milliseconds;
  }

  get reading(): number {
    return this.#banked + (this.#since === undefined ? 0 : performance.now() - this.#since);
  }

  run(isRunning: boolean): void {
    this.#banked = this.reading;
    this.#since = isRunning ? performance.now() : undefined;
  }
}
