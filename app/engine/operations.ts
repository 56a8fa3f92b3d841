import { release } from 'node:os';
import { z } from 'zod';
import { groupBy } from '../core/collections';
import { FileError, UsageError } from '../core/errors';
import { mappingSchema } from '../core/evidence/mapping';
import { remedyCallSchema } from '../core/report/finding';
import { filledScript } from '../core/report/remedy';
import { checklistSchema } from '../core/report/view';
import { checklistText } from '../core/report-views/checklist-text';
import { type Snapshot, snapshotSchema } from '../core/snapshot/snapshot';
import { catalogue, parameterFiles } from './catalogue';
import { health } from './collecting/health';
import { offlineScript } from './collecting/offline-script';
import { planCollectors } from './collecting/plan';
import { changeRun, deleteRun, keepRun, listRuns, noteRun, runIdSchema } from './data-folder/history';
import { recordOf } from './data-folder/host-record';
import { editStored, loadStored, storedNames } from './data-folder/store';
import { sinceBaseline, trendOf } from './data-folder/trends';
import { type HostList, parseHostList } from './files/host-list';
import { readMapping } from './files/mapping-file';
import { readText } from './files/read-text';
import { keepSample } from './files/snapshot-files';
import { remedyPath } from './locations';
import { log } from './log';
import { operation } from './operation';
import { remedies, wizards } from './registry';
import { probeChoiceSchema, type RunRequest, runRequestSchema } from './requests';
import { type RunHooks, run } from './run';
import { sampleSnapshot } from './samples';
import { destinationSchema, writeOutput } from './saving/destination';
import { exportSchema, exportSnapshot, saveKey } from './sharing/export';
import { shareSchema } from './sharing/share';
import { siteRequestSchema } from './sites/rounds';
import { acceptProblems, acceptSchema, addSite, checkSite } from './sites/sites';
import { overviewRequestSchema, pageRequestSchema, sqlRequestSchema } from './tables/requests';
import { isAtHand, keepOnlyTables } from './tables/table-files';
import { answerFaults } from './wizard-answers';

async function readHostList(path: string, encoding: string | null): Promise<HostList> {
  try {
    return parseHostList(await readText(path, { encoding }));
  } catch (error) {
    throw error instanceof FileError ? new UsageError(`${path} cannot be read: ${error.message}.`) : error;
  }
}

async function remedyScript(id: string): Promise<{ path: string; text: string }> {
  const script = remedies.find((remedy) => remedy.id === id)?.script;
  if (!script) throw new UsageError(`The remedy "${id}" has no script.`);
  return { path: remedyPath(script), text: await readText(remedyPath(script)) };
}

async function loggedRun(request: RunRequest, hooks: RunHooks): Promise<Snapshot> {
  const startMs = Date.now();
  log('run', {
    probes: request.probes,
    platform: `${process.platform} ${release()}`,
    runtime: process.versions.electron ?? process.version,
  });
  const snapshot = await run(request, hooks);
  const { origins, errors } = snapshot.report;
  const sources = [...new Set(snapshot.gathered.flatMap(({ evidence }) => evidence.map(({ sourceId }) => sourceId)))];
  const causes = [...groupBy(errors, ({ cause }) => cause)].map(([cause, { length }]) => `${cause}: ${length}`);
  log('done', { durationMs: Date.now() - startMs, originCount: origins.length, sources, causes });
  return snapshot;
}

/** The engine's API, as the command line uses it. The window has the same, but for the snapshots themselves. */
export const operations = {
  catalogue: operation(z.void(), catalogue),

  run: operation(runRequestSchema, loggedRun),

  addSite: operation(siteRequestSchema, addSite),
  checkSite: operation(siteRequestSchema, checkSite),
  acceptProblems: operation(acceptSchema, acceptProblems),

  checkAnswers: operation(
    z.object({ wizardId: z.string(), answers: z.record(z.string(), z.string()) }),
    ({ wizardId, answers }) => {
      const wizard = wizards.find(({ id }) => id === wizardId);
      if (!wizard) throw new UsageError(`There is no wizard "${wizardId}".`);
      return answerFaults(wizard, answers);
    },
  ),

  readMapping: operation(z.string(), readMapping),

  saveMapping: operation(destinationSchema.extend({ mapping: mappingSchema }), ({ mapping, ...destination }) =>
    writeOutput(destination, null, () => JSON.stringify(mapping, null, 2)),
  ),

  /** As a file, which a wizard can take like any other. */
  keepSample: operation(z.string(), async (id) => keepSample(id, await sampleSnapshot(id))),

  saveSnapshot: operation(exportSchema, (request) => exportSnapshot({ ...request, format: 'jbench' })),

  exportSnapshot: operation(exportSchema, exportSnapshot),
  saveKey: operation(shareSchema.extend(destinationSchema.shape), saveKey),

  keepRun: operation(snapshotSchema, keepRun),
  noteRun: operation(z.object({ id: z.string(), notes: z.string() }), ({ id, notes }) => noteRun(id, notes)),
  listRuns: operation(z.void(), listRuns),
  deleteRun: operation(runIdSchema, deleteRun),
  changeRun: operation(
    z.object({ id: runIdSchema, name: z.string().optional(), isBaseline: z.boolean().optional() }),
    ({ id, ...changes }) => changeRun(id, changes),
  ),
  sinceBaseline: operation(snapshotSchema.pick({ report: true, settings: true, createdAt: true }), sinceBaseline),
  trend: operation(
    z.object({ ids: z.array(runIdSchema), metric: z.string().nullable(), host: z.string().optional() }),
    ({ ids, metric, host }) => trendOf(ids, metric, host),
  ),
  hostRecord: operation(z.string(), recordOf),

  // DuckDB is loaded when it is first needed, which keeps it out of the window's start.
  tableOverview: operation(overviewRequestSchema, async (request) =>
    (await import('./tables/browse')).overview(request),
  ),

  tablePage: operation(pageRequestSchema, async (request) => (await import('./tables/browse')).page(request)),

  sql: operation(sqlRequestSchema, async (request, { signal }) =>
    (await import('./tables/sql')).runSql(request, signal),
  ),

  /** Frees the disk of all tables but these, and returns those of them that are loaded. */
  keepTables: operation(z.array(z.string()), (ids) => {
    keepOnlyTables(ids);
    return ids.filter(isAtHand);
  }),

  saveCollector: operation(
    probeChoiceSchema.extend(destinationSchema.shape),
    async ({ path, force, probes, parameters, consent }) => {
      if (probes.includes(health.id)) throw new UsageError('A collector cannot choose by role. Name its probes.');
      const script = await offlineScript(await planCollectors({ probes, parameters, consent }));
      return writeOutput({ path, force, inputs: parameterFiles(parameters) }, 'collector', () => script);
    },
  ),

  savePicture: operation(destinationSchema.extend({ png: z.instanceof(Uint8Array) }), ({ png, ...destination }) =>
    writeOutput(destination, null, () => png),
  ),

  remedyScript: operation(z.string(), remedyScript),

  /** Windows PowerShell takes a script for ANSI unless it starts with a byte order mark. */
  saveScript: operation(destinationSchema.extend({ call: remedyCallSchema }), ({ call, ...destination }) =>
    writeOutput(destination, 'script', async () => `\ufeff${filledScript((await remedyScript(call.id)).text, call)}`),
  ),

  saveChecklist: operation(destinationSchema.extend({ view: checklistSchema }), ({ view, ...destination }) =>
    writeOutput(destination, 'checklist', () => checklistText(view)),
  ),

  parseHostList: operation(z.string(), parseHostList),

  readHostList: operation(
    z.object({ path: z.string(), encoding: z.string().nullable().default(null) }),
    ({ path, encoding }) => readHostList(path, encoding),
  ),

  loadStored: operation(z.void(), loadStored),

  editStored: operation(
    z.object({ name: z.enum(storedNames), before: z.unknown(), after: z.unknown() }),
    ({ name, before, after }) => editStored(name, before, after),
  ),
};
