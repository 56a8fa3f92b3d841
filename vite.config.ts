import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import type { EnvironmentOptions } from 'vite';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

const at = (path: string): string => resolve(import.meta.dirname, path);

/**
 * Dependencies are bundled: one file starts faster than hundreds, above all under an antivirus scanner. iconv-lite is
 * not, because it loads its large tables only when they are needed. Nor is jschardet, which is loaded only then,
 * or tinypool, which starts its threads from its own files.
 */
function nodeBundle(outDir: string, format: 'es' | 'cjs', input: Record<string, string>): EnvironmentOptions {
  return {
    consumer: 'server',
    resolve: { noExternal: true, external: ['electron', '@duckdb/node-bindings', 'iconv-lite', 'tinypool'] },
    build: {
      outDir: at(outDir),
      target: 'node20',
      // A quarter of the code to compile would be comments. The libraries' licences are in licences.md.
      rolldownOptions: { input, output: { format, comments: false } },
    },
  };
}

const testFiles = (suffix: string): string[] => [`{app,test}/**/*.${suffix}.ts`];
const withLab = { globalSetup: 'test/support/lab-setup.ts' };

const testProject = (name: string, test: TestProjectInlineConfiguration['test']): TestProjectInlineConfiguration => ({
  root: at('.'),
  test: {
    name,
    isolate: false,
    expect: { poll: { timeout: 15_000 } },
    // These include a wait for Wine.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    ...test,
  },
});

export default defineConfig(({ mode }) => ({
  root: at('app/ui'),
  cacheDir: at('node_modules/.vite'),
  plugins: [react()],
  // The main process swaps this for a fresh nonce on every load.
  html: { cspNonce: 'CSP_NONCE' },
  build: {
    emptyOutDir: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    license: { fileName: 'licences.md' },
  },
  builder: {},
  environments: {
    client: { build: { outDir: at('dist/ui'), modulePreload: { polyfill: false } } },
    // The page of a shared report, which is put inside each HTML file.
    report: {
      consumer: 'client',
      define: { 'process.env.NODE_ENV': '"production"' },
      build: {
        outDir: at('dist/report'),
        cssCodeSplit: false,
        modulePreload: false,
        chunkSizeWarningLimit: 1500,
        rolldownOptions: {
          input: at('app/ui/report/main.tsx'),
          // Only Vite's preload helper reads this, and nothing here is preloaded.
          transform: { define: { 'import.meta': '{}' } },
          output: { format: 'iife', entryFileNames: 'report.js', assetFileNames: 'report[extname]' },
        },
      },
    },
    ssr: nodeBundle('dist/node', 'es', {
      cli: at('app/cli/main.ts'),
      main: at('electron/main.ts'),
      engine: at('electron/engine-process.ts'),
      'import-thread': at('app/engine/tables/import-thread.ts'),
      'reader-thread': at('app/engine/reading/reader-thread.ts'),
    }),
    // A sandboxed preload script cannot be an ES module.
    preload: nodeBundle('dist/preload', 'cjs', { preload: at('electron/preload.ts') }),
  },
  test: {
    root: at('.'),
    globalSetup: 'test/support/global-setup.ts',
    // Most tests wait on a shell or a window of their own, so three files fit on two cores.
    maxWorkers: 3,
    projects:
      mode === 'slow'
        ? [testProject('slow', { ...withLab, include: ['test/**/*.slow.ts', 'test/sharing/redaction.test.ts'] })]
        : [
            testProject('quick', { include: testFiles('test'), exclude: testFiles('{cli,lab}.test') }),
            testProject('cli', { include: testFiles('cli.test') }),
            testProject('lab', { ...withLab, include: testFiles('lab.test') }),
          ],
  },
}));
