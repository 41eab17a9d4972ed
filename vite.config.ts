import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import type { EnvironmentOptions } from 'vite';
import { defineConfig } from 'vitest/config';

/** A `*.entry.ts` runs in a thread or process of its own, so it is built as a file with a fixed name. */
const threadEntries = readdirSync('engine/node', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.entry.ts'))
  .map((path) => [basename(path, '.ts'), `engine/node/${path}`] as const);

const node: EnvironmentOptions = {
  consumer: 'server',
  resolve: {
    // What most commands need is bundled, because loading it file by file would double the start-up time.
    noExternal: ['commander', 'crc-32', 'fflate', 'msgpackr', 'valibot', '@noble/hashes'],
    conditions: ['browser', 'import'],
  },
  build: {
    outDir: 'dist/node',
    target: 'node20',
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: {
        cli: 'cli/main.ts',
        botreel: 'entries/botreel.ts',
        node: 'entries/node.ts',
        ...Object.fromEntries(threadEntries),
      },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
};

const environments = { node };

export default defineConfig({
  logLevel: 'warn',
  environments,
  builder: {
    async buildApp(builder) {
      for (const name of Object.keys(environments)) await builder.build(builder.environments[name]!);
    },
  },
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
});
