// Runs the jobs of readers on the machine's cores.

import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Tinypool } from 'tinypool';
import { FileError } from '../../core/errors';
import type { InputFile } from '../../core/sources/input-file';
import type { Threads } from '../../core/sources/reader';
import { sum } from '../../core/statistics/summary';
import { appRoot } from '../locations';
import type { FileWatch, OpenFile } from './open-file';
import type { ThreadReply, ThreadRequest } from './reader-thread';

const { JUMPBENCH_THREADS, JUMPBENCH_PART_KB } = process.env;

/**
 * The engine's own thread takes in all that these read, which needs a core too, and it cannot keep up with more than three.
 * That also bounds the memory.
 */
const threadCount = Math.min(Math.floor(Number(JUMPBENCH_THREADS)) || availableParallelism() - 1, 3);

export const partBytes = 1024 * (Number(JUMPBENCH_PART_KB) || 16_384);

let pool: Promise<Tinypool> | undefined;

async function runJob(request: ThreadRequest, signal: AbortSignal): Promise<ThreadReply> {
  pool ??= import('tinypool').then(
    ({ Tinypool }) =>
      new Tinypool({
        filename: join(appRoot, 'dist', 'node', 'reader-thread.js'),
        minThreads: 0,
        maxThreads: threadCount,
        idleTimeout: 2000,
        execArgv: [],
        // Left alone, each thread would let hundreds of megabytes of garbage pile up.
        resourceLimits: { maxYoungGenerationSizeMb: 8, maxOldGenerationSizeMb: 256 },
      }),
  );
  return (await pool).run(request, { signal }).catch((error) => {
    if (error?.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    throw new FileError('a thread ran out of memory on it. Set JUMPBENCH_THREADS to 1, and read it again');
  });
}

const pathOf = (file: InputFile): string | null => (file as OpenFile).content.path;

export function threadsFor(
  { id, watch, signal }: { id: string; watch: FileWatch; signal: AbortSignal },
  files: InputFile[],
  { leastParts = 8, allBytes = sum(files.map(({ size }) => size)) } = {},
): Threads | null {
  if (threadCount < 2 || allBytes < leastParts * partBytes || !files.every(pathOf)) return null;

  return (jobs, forEveryJob = []) => {
    const firstOf = new Map<InputFile, number>();
    const requests: ThreadRequest[] = [];
    for (const [file, own] of jobs) {
      firstOf.set(file, requests.length);
      const opened = [file, ...forEveryJob].map((one) => ({ path: String(pathOf(one)), size: one.size }));
      const { encoding = watch.encoding } = (file as OpenFile).content;
      for (const job of own) requests.push({ id, files: opened, encoding, job });
    }

    const started = new Map<number, Promise<ThreadReply>>();
    function replyTo(wanted: number): Promise<ThreadReply> {
      // Those before it have been taken, or were of a file that failed.
      for (const number of started.keys()) if (number < wanted) started.delete(number);
      for (const [ahead, request] of requests.slice(wanted, wanted + threadCount + 1).entries()) {
        if (started.has(wanted + ahead)) continue;
        const reply = runJob(request, signal);
        reply.catch(() => {});
        started.set(wanted + ahead, reply);
      }
      return started.get(wanted) as Promise<ThreadReply>;
    }

    return async function* (file) {
      const count = jobs.get(file)?.length ?? 0;
      for (let i = 0; i < count; i++) {
        const reply = await replyTo(Number(firstOf.get(file)) + i);
        if (reply.assumedEncoding) watch.onAssumed(file as OpenFile, reply.assumedEncoding);
        if ('unread' in reply) throw new FileError(reply.unread);
        yield reply.result as never;
        await file.reached((file.size * (i + 1)) / count);
      }
    };
  };
}
