import * as nodeModule from 'node:module';
import { join } from 'node:path';
import { dataFolder } from './locations';

/** V8 keeps what it compiles from now on, for the next start. Node has this from 22.8, and so Electron has. */
export function cacheCompiledCode(): void {
  const { enableCompileCache } = nodeModule as { enableCompileCache?(folder: string): void };
  enableCompileCache?.(join(dataFolder(), 'compiled'));
}
