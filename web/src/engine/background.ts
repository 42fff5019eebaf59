import type { Jobs, Reply, Request } from './jobs';
import { moduleBytes } from './module';
import InlineWorker from './worker?worker&inline';

/** What a job ends with when it is cancelled. */
export class Cancelled extends Error {}

/** Runs jobs in a worker of its own, which starts on first use and again after each cancellation. */
export class Background {
  #worker: Worker | undefined;
  #waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  #asked = 0;

  run<Job extends keyof Jobs>(job: Job, ...args: Parameters<Jobs[Job]>): Promise<Awaited<ReturnType<Jobs[Job]>>> {
    return new Promise((resolve, reject) => {
      const request: Request = { id: ++this.#asked, job, args };
      (this.#worker ??= this.#start()).postMessage(request);
      this.#waiting.set(request.id, { resolve, reject });
    });
  }

  /** Ends all jobs under way. WebAssembly cannot be interrupted, so the worker goes with them. */
  cancel(): void {
    if (this.#waiting.size > 0) this.#stop(new Cancelled());
  }

  #start(): Worker {
    const worker = new InlineWorker();
    worker.postMessage({ id: 0, job: 'start', args: [moduleBytes()] } satisfies Request);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    worker.onerror = () => this.#stop(new Error('this browser or frame does not let the page start a worker'));
    return worker;
  }

  #receive(reply: Reply): void {
    const waiting = this.#waiting.get(reply.id);
    if ('value' in reply) waiting?.resolve(reply.value as never);
    else if (reply.fatal) this.#stop(new Error(reply.error));
    else waiting?.reject(new Error(reply.error));
    this.#waiting.delete(reply.id);
  }

  #stop(error: Error): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.values()) reject(error);
    this.#waiting.clear();
  }
}
