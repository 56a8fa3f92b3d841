// The runs that are kept automatically. Each is a snapshot, with a small card beside it for the list. Once it is kept,
// only its notes and its card ever change.

import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { UsageError } from '../../core/errors';
import { isProblem } from '../../core/judging/check';
import { verdictSchema } from '../../core/judging/verdict';
import { formatPhrase } from '../../core/report/format';
import { sampleNotice } from '../../core/report/report';
import { changeCounts } from '../../core/report-views/changes';
import { withoutSecrets } from '../../core/sharing/secrets';
import { holdsTheSame, packSnapshot, withNotes } from '../../core/snapshot/archive';
import type { Snapshot } from '../../core/snapshot/snapshot';
import { sum } from '../../core/statistics/summary';
import { pathsIn } from '../../core/wizards/wizard';
import { withFileErrors } from '../files/file-errors';
import { readBytes } from '../files/read-text';
import { readSnapshot } from '../files/snapshot-files';
import { runsFolder } from '../locations';
import { realPathOf } from '../saving/destination';
import { unfinishedName, writeWhole } from '../saving/write-whole';
import { withNoSecret } from '../sharing/secrets';
import { withLock } from './lock';
import { readStored } from './store';

export const runIdSchema = z.string().regex(/^run-\d{8}T\d{6,9}Z$/);

const cardSchema = z.object({
  name: z.string(),
  isBaseline: z.boolean(),
  headline: z.string(),
  createdAt: z.string(),
  sample: z.boolean(),
  sources: z.array(z.string()),
  problemCount: z.number(),
  /** A card of the first release has none. */
  verdict: verdictSchema.optional(),
  /** How many problems have come and gone since the run of the same sources before it. */
  changes: z.object({ newCount: z.number(), goneCount: z.number() }).optional(),
  hasNotes: z.boolean().default(false),
  isRedacted: z.boolean().default(false),
  /** The id that its snapshot had in the process that kept it. */
  keptFrom: z.string().optional(),
});
type Card = z.infer<typeof cardSchema>;
export type KeptRun = Card & { id: string; path: string; bytes: number };

export const runPath = (id: string): string => join(runsFolder(), `${id}.jbench`);
const cardPath = (id: string): string => join(runsFolder(), `${id}.json`);
const idIn = (path: string): string | undefined =>
  runIdSchema.safeParse(/^(.*)\.jbench$/.exec(basename(path))?.[1]).data;

const writeCard = (id: string, card: Card): Promise<void> =>
  writeWhole(cardPath(id), JSON.stringify(cardSchema.parse(card)));
const readCard = async (id: string): Promise<Card> =>
  cardSchema.parse(JSON.parse(await readFile(cardPath(id), 'utf8')));

const cardOf = ({ report, createdAt, title = '', notes, isRedacted = false }: Snapshot): Card => ({
  name: title,
  isBaseline: false,
  headline: formatPhrase(report.headline),
  createdAt,
  sample: sampleNotice(report) !== null,
  sources: report.origins.map(({ name }) => name),
  problemCount: report.findings.filter(isProblem).length,
  verdict: report.verdict,
  hasNotes: notes !== '',
  isRedacted,
});

/** A card that a crash left unwritten is made from its snapshot. */
async function keptRun(id: string): Promise<KeptRun> {
  const card = await readCard(id).catch(async () => cardOf(await readSnapshot(runPath(id))));
  return { ...card, id, path: runPath(id), bytes: (await stat(runPath(id))).size };
}

/** The newest first. */
export async function listRuns(): Promise<KeptRun[]> {
  const ids = (await readdir(runsFolder()).catch(() => [])).flatMap((name) => idIn(name) ?? []);
  const runs: KeptRun[] = [];
  for (const id of ids.sort().reverse())
    await keptRun(id).then(
      (run) => runs.push(run),
      () => {},
    );
  return runs;
}

/** The id of the run that this file is. A copy of it elsewhere is no run. */
export async function runIdAt(path: string): Promise<string | undefined> {
  const real = await realPathOf(path);
  return real && dirname(real) === (await realPathOf(runsFolder())) ? idIn(real) : undefined;
}

/** Changes the history while no other process does. */
const changing = <Result>(change: (runs: KeptRun[]) => Promise<Result>): Promise<Result> =>
  withLock('runs', async () => change(await listRuns()));

async function remove(id: string): Promise<void> {
  for (const path of [runPath(id), cardPath(id)]) await withFileErrors(rm(path, { force: true }));
}

/** The oldest go first, and those with a name or notes last. The baseline, the newest and a wizard's always stay. */
async function trim(newestId: string): Promise<void> {
  for (const name of await readdir(runsFolder()))
    if (name.startsWith('run-') && unfinishedName.test(name)) await rm(join(runsFolder(), name), { force: true });
  // Without both files there is no telling which runs may go.
  const stored = await Promise.all([readStored('settings'), readStored('wizards')]).catch(() => null);
  if (!stored) return;
  const [{ historyMb }, trails] = stored;
  const inUse = new Set([newestId, ...Object.values(trails).flatMap(pathsIn).map(idIn)]);
  const runs = await listRuns();
  const spare = runs.filter(({ id, isBaseline }) => !isBaseline && !inUse.has(id)).reverse();
  const worth = ({ name, hasNotes }: KeptRun): number => Number(name !== '' || hasNotes);
  let excess = sum(runs.map(({ bytes }) => bytes)) - historyMb * 1024 ** 2;
  for (const { id, bytes } of spare.sort((a, b) => worth(a) - worth(b))) {
    if (excess <= 0) return;
    await remove(id);
    excess -= bytes;
  }
}

/** An id tells the time of the run. Where that one is taken, it is the next millisecond's. */
function freeId(atMs: number): string {
  const id = runIdSchema.parse(`run-${new Date(atMs).toISOString().replace(/[-:.]/g, '')}`);
  return existsSync(runPath(id)) ? freeId(atMs + 1) : id;
}

const runOf = (snapshotId: string, runs: KeptRun[]): KeptRun | undefined =>
  runs.find(({ id, keptFrom }) => id === snapshotId || keptFrom === snapshotId);

export async function keptSnapshot(snapshotId: string): Promise<Snapshot | undefined> {
  const run = runOf(snapshotId, await listRuns());
  return run && readSnapshot(run.path);
}

async function writeNotes(run: KeptRun, notes: string): Promise<void> {
  await writeWhole(run.path, await withNotes(await readBytes(run.path), withoutSecrets(notes)));
  await writeCard(run.id, { ...run, hasNotes: notes !== '' });
}

async function twinOf(archive: Uint8Array, runs: KeptRun[]): Promise<KeptRun | undefined> {
  for (const run of runs) if (await holdsTheSame(archive, await readBytes(run.path))) return run;
}

async function changesIn(snapshot: Snapshot, runs: KeptRun[]): Promise<Card['changes']> {
  const sources = String(snapshot.report.origins.map(({ name }) => name));
  const last = runs.find(
    (run) => run.createdAt < snapshot.createdAt && !run.isRedacted && String(run.sources) === sources,
  );
  const earlier = last && (await readSnapshot(last.path).catch(() => undefined));
  const sectionsOf = ({ report }: Snapshot): string => String(report.sections.map(({ diagnostic }) => diagnostic));
  return earlier && sectionsOf(earlier) === sectionsOf(snapshot) ? changeCounts(earlier, snapshot) : undefined;
}

/** Gives the run's path. Of a snapshot that is kept already, only the notes are taken. */
export const keepRun = (snapshot: Snapshot): Promise<string> =>
  changing(async (runs) => {
    const kept = runOf(snapshot.id, runs);
    if (kept) return writeNotes(kept, snapshot.notes).then(() => kept.path);

    const clean = withNoSecret(snapshot);
    const archive = await packSnapshot(clean);
    const twin = await twinOf(
      archive,
      runs.filter(({ createdAt }) => createdAt === snapshot.createdAt),
    );
    const id = twin?.id ?? freeId(Date.parse(snapshot.createdAt));
    await withFileErrors(mkdir(runsFolder(), { recursive: true }));
    if (!twin) await writeWhole(runPath(id), archive);
    await writeCard(id, {
      ...(twin ?? { ...cardOf(clean), changes: await changesIn(clean, runs) }),
      keptFrom: snapshot.id,
    });
    await trim(id);
    return runPath(id);
  });

const latestNotes = new Map<string, string>();

/** False if the snapshot is not kept. It may be called at every keystroke: notes that are outdated by their turn are not written. */
export function noteRun(snapshotId: string, notes: string): Promise<boolean> {
  latestNotes.set(snapshotId, notes);
  return withLock('runs', async () => {
    if (latestNotes.get(snapshotId) !== notes) return true;
    const run = runOf(snapshotId, await listRuns());
    if (run) await writeNotes(run, notes);
    return run !== undefined;
  });
}

export const deleteRun = (id: string): Promise<void> => withLock('runs', () => remove(id));

export const changeRun = (id: string, changes: Partial<Pick<Card, 'name' | 'isBaseline'>>): Promise<void> =>
  changing(async (runs) => {
    const run = runs.find((one) => one.id === id);
    if (!run) throw new UsageError(`The history has no run ${id}.`);
    await writeCard(id, { ...run, ...changes });
    for (const other of runs.filter((one) => one !== run && one.isBaseline && changes.isBaseline))
      await writeCard(other.id, { ...other, isBaseline: false });
  });
