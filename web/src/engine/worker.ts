// A worker's entry: it does the jobs one after another, in the order asked.

import { reasonOf } from '../words';
import { jobs, type Reply, type Request } from './jobs';

async function answer({ id, job, args }: Request): Promise<Reply> {
  try {
    return { id, value: await (jobs[job] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    const fatal = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    return { id, fatal, error: fatal ? 'the work broke off, probably for want of memory' : reasonOf(error) };
  }
}

let queue = Promise.resolve();
onmessage = ({ data }: MessageEvent<Request>) => {
  queue = queue.then(async () => postMessage(await answer(data)));
};
