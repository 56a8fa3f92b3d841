import { CommanderError } from 'commander';
import { FileError, UsageError } from '../core/errors';
import { oneLine } from '../core/sharing/inert';
import { sweepScratch } from '../engine/files/scratch';
import { logFailure } from '../engine/log';
import { exitCodes } from './exit-codes';
import { createProgram } from './program';

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

export async function runProgram(): Promise<void> {
  try {
    sweepScratch();
    // Told nothing, Commander would take a packaged Electron's arguments to start one place earlier.
    await createProgram().parseAsync(process.argv, { from: 'node' });
  } catch (error) {
    if (!(error instanceof CommanderError)) logFailure('command line', error);
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? exitCodes.ok : exitCodes.usage;
    } else if (error instanceof UsageError || error instanceof FileError) {
      console.error(`error: ${oneLine(error.message)}`);
      process.exitCode = error instanceof UsageError ? exitCodes.usage : exitCodes.unread;
    } else {
      throw error;
    }
  }
}
