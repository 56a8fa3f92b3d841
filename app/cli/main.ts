#!/usr/bin/env node
// Loading the program takes most of a short run, so this does first whatever can go on without it or beside it.

import { version } from '../../package.json';
import { cacheCompiledCode } from '../engine/compile-cache';
import { warmImportThread } from '../engine/tables/import-client';

const [command = '', ...others] = process.argv.slice(2);

if (['--version', '-V'].includes(command) && others.length === 0) console.log(version);
else {
  cacheCompiledCode();
  if (['analyze', 'compare', 'query'].includes(command)) warmImportThread();
  await (await import('./run-program')).runProgram();
}
