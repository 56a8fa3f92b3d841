import { z } from 'zod';
import type { Snapshot } from '../core/snapshot/snapshot';
import { snapshotSchema } from '../core/snapshot/snapshot';
import { keepRun } from './data-folder/history';
import { sinceBaseline } from './data-folder/trends';
import { regroup, split, withRetried, withSettings } from './judging';
import { operation } from './operation';
import { operations } from './operations';
import type { RunRequest } from './requests';
import type { ResultRef } from './results';
import { holdAsShown, resultOf, resultRefSchema, snapshotBehind } from './results';
import type { RunHooks } from './run';
import { sampleSnapshot } from './samples';
import { shared, shareSchema } from './sharing/share';
import type { siteRequestSchema } from './sites/rounds';

const aboutResult = z.object({ result: resultRefSchema });
const names = z.array(z.string());

/** An operation that takes a snapshot, for a window that names a result in its place. */
const byReference =
  <Request extends { snapshot: unknown }, Value>(perform: (request: Request) => Promise<Value>) =>
  async (request: Omit<Request, 'snapshot'> & { result: ResultRef }): Promise<Value> => {
    const snapshot = await operation(aboutResult, ({ result }) => snapshotBehind(result))(request);
    return perform({ ...request, snapshot } as unknown as Request);
  };

/** An operation that judges a result's evidence afresh, and gives another result. */
const rejudging = <Schema extends z.ZodType<{ result: ResultRef }>>(
  schema: Schema,
  rejudge: (snapshot: Snapshot, request: z.infer<Schema>) => Promise<Snapshot>,
) => operation(schema, async (request) => resultOf(await rejudge(await snapshotBehind(request.result), request)));

/** All that the window can ask of the engine. */
export const windowOperations = {
  ...operations,

  run: async (request: RunRequest, hooks?: RunHooks) => resultOf(await operations.run(request, hooks)),
  checkSite: async (request: z.input<typeof siteRequestSchema>, hooks?: RunHooks) =>
    resultOf(await operations.checkSite(request, hooks)),
  openSample: operation(z.string(), async (id) => resultOf(await sampleSnapshot(id))),
  holdAsShown: operation(z.string(), holdAsShown),

  regroup: rejudging(aboutResult.extend({ baseline: names, candidate: names }), regroup),
  split: rejudging(aboutResult.extend({ at: z.string() }), (snapshot, { at }) => split(snapshot, at)),
  withRetried: rejudging(aboutResult.extend({ retried: resultRefSchema }), async (snapshot, { retried }) =>
    withRetried(snapshot, await snapshotBehind(retried)),
  ),
  withSettings: rejudging(aboutResult.extend({ settings: snapshotSchema.shape.settings }), (snapshot, { settings }) =>
    withSettings(snapshot, settings),
  ),

  keepRun: operation(resultRefSchema, async (result) => keepRun(await snapshotBehind(result))),
  sinceBaseline: operation(z.string(), async (id) => sinceBaseline(await snapshotBehind({ id, notes: '' }))),

  previewShare: operation(shareSchema.omit({ snapshot: true }).extend(aboutResult.shape), async (choice) => {
    const { snapshot, key } = await shared({ ...choice, snapshot: await snapshotBehind(choice.result) });
    return { snapshot: { ...snapshot, gathered: [] }, key };
  }),
  saveSnapshot: byReference(operations.saveSnapshot),
  exportSnapshot: byReference(operations.exportSnapshot),
  saveKey: byReference(operations.saveKey),
};
