// The entry point of the thread that stores what importers parse, so that the two work side by side.
import { parentPort } from 'node:worker_threads';
import { messageOf } from '../../core/errors';
import { createImportDatabase, type ImportDatabase, type ImportSetup } from './import-database';

export type ImportCalls = ImportDatabase & { open(setup: ImportSetup): void };
export type ImportRequest = { id: string; method: keyof ImportCalls; values: unknown[] };
export type ImportReply = { value: unknown } | { error: string };

const databases = new Map<string, ImportDatabase>();

async function perform({ id, method, values }: ImportRequest): Promise<unknown> {
  if (method === 'open') return void databases.set(id, await createImportDatabase(values[0] as ImportSetup));
  const database = databases.get(id);
  if (method === 'close') databases.delete(id);
  return database && Reflect.apply(database[method], undefined, values);
}

/** Requests are answered one at a time, in order. Only an interruption does not wait to take effect. */
let queue = Promise.resolve();
parentPort?.on('message', (request: ImportRequest) => {
  if (request.method === 'interrupt') databases.get(request.id)?.interrupt();
  queue = queue
    .then(() => perform(request))
    .then(
      (value) => parentPort?.postMessage({ value } satisfies ImportReply),
      (error) => parentPort?.postMessage({ error: messageOf(error) } satisfies ImportReply),
    );
});
