import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { appRoot } from '../locations';
import type { ImportCalls, ImportReply, ImportRequest } from './import-thread';

export type CallImport = <Method extends keyof ImportCalls>(
  method: Method,
  ...values: Parameters<ImportCalls[Method]>
) => Promise<unknown>;

let thread: Worker | null = null;
const waiting: ((reply: ImportReply) => void)[] = [];

/** It stays for later imports, and keeps the process alive only while it owes an answer. */
function startThread(): Worker {
  const worker = new Worker(join(appRoot, 'dist', 'node', 'import-thread.js'), { execArgv: [] });
  worker.on('message', (reply: ImportReply) => {
    waiting.shift()?.(reply);
    if (waiting.length === 0) worker.unref();
  });
  worker.on('error', ({ message }) => {
    thread = null;
    for (const answer of waiting.splice(0)) answer({ error: message });
  });
  return worker;
}

/** Calls on one import's database in the import thread. A typed array is handed over, and not copied. */
export function importClient(id: string): CallImport {
  return (method, ...values) =>
    new Promise((resolve, reject) => {
      thread ??= startThread();
      thread.ref();
      waiting.push((reply) => ('error' in reply ? reject(new Error(reply.error)) : resolve(reply.value)));
      const handedOver = values.flatMap((value) =>
        value instanceof Float64Array ? [value.buffer as ArrayBuffer] : [],
      );
      thread.postMessage({ id, method, values } satisfies ImportRequest, handedOver);
    });
}

/** Has the thread load DuckDB now. Closing a database that was never opened does nothing else. */
export function warmImportThread(): void {
  importClient('')('close').catch(() => {});
}
