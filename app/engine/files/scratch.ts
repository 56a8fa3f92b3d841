import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { FileError, messageOf } from '../../core/errors';
import { dataFolder } from '../locations';

const own = new Set<string>();
process.on('exit', () => {
  for (const folder of own) remove(folder);
});

function remove(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // Something has it open. The next start tries again.
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

const parent = (): string => join(dataFolder(), 'scratch');
const prefix = `${hostname()}-`;

export const isScratch = (path: string): boolean => path.includes(join('scratch', prefix + process.pid));

/** Removes the folders of processes that were killed. The data folder may be shared by several machines. */
export function sweepScratch(): void {
  for (const name of existsSync(parent()) ? readdirSync(parent()) : []) {
    const pid = name.startsWith(prefix) ? Number(name.slice(prefix.length)) : 0;
    if (pid > 0 && !isRunning(pid)) remove(join(parent(), name));
  }
}

/** A fresh path in a folder that lasts as long as this process. A clean-up tool may have removed that meanwhile. */
export function scratchPath(): string {
  const folder = join(parent(), prefix + process.pid);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new FileError(`the data folder cannot be written (${messageOf(error)}). Set JUMPBENCH_HOME to one that can`);
  }
  own.add(folder);
  return join(folder, crypto.randomUUID());
}
