// The WebAssembly module, which the page and each of its workers start for themselves.

import packed from 'virtual:packed-module';
import init from '../../generated/hanoi_wasm';

let bytes = new ArrayBuffer(0);

export async function loadModule(): Promise<void> {
  const binary = atob(packed);
  const gzip = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  bytes = await new Response(new Blob([gzip]).stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  await init({ module_or_path: bytes });
}

export function moduleBytes(): ArrayBuffer {
  return bytes;
}
