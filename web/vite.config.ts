import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type Plugin } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

/** Gives the WebAssembly module as gzip in base64, which is less than half its size. */
function packedModule(): Plugin {
  const name = 'virtual:packed-module';
  return {
    name,
    resolveId: (id) => (id === name ? `\0${name}` : null),
    load(id) {
      if (id !== `\0${name}`) return null;
      const bytes = readFileSync(new URL('generated/hanoi_wasm_bg.wasm', import.meta.url));
      return `export default "${gzipSync(bytes, { level: 9 }).toString('base64')}";`;
    },
  };
}

export default defineConfig({
  logLevel: 'warn',
  plugins: [svelte(), packedModule(), viteSingleFile()],
  // A page that is opened from disk can start only a classic worker.
  worker: { format: 'iife' },
  build: {
    modulePreload: false,
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
