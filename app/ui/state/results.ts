import type { Side } from '../../core/evidence/evidence';
import { formatPhrase } from '../../core/report/format';
import { sampleNotice } from '../../core/report/report';
import type { Result, ResultRef } from '../../engine/api';
import { setZooms } from '../charts/zooms';
import { attempt, goTo, notify, remember, useApp } from './app-state';
import { bridge, call, saveAs } from './engine';
import { resetExplore, useExplore } from './explore';
import { useRun, work } from './run-stage';

const recentCount = 12;

function addRecent(path: string, { report, createdAt }: Result, automatic: boolean): void {
  const entry = {
    path,
    headline: formatPhrase(report.headline),
    createdAt,
    sample: sampleNotice(report) !== null,
    automatic,
  };
  const others = useApp
    .getState()
    .stored.recent.filter((one) => one.path !== path && (automatic || !(one.automatic && one.createdAt === createdAt)));
  remember('recent', [entry, ...others].slice(0, recentCount));
}

export const referTo = ({ id, notes, settings: { zooms } }: Result): ResultRef => ({ id, notes, zooms });

/** The ids of the results that the engine has been asked to keep. */
const kept = new Set<string>();

export async function keepRun(result: Result): Promise<string> {
  kept.add(result.id);
  const path = await call('keepRun', referTo(result));
  addRecent(path, result, true);
  return path;
}

/** Makes it the result on show, and resolves when its events can be explored. */
export async function holdResult(result: Result, savedAs: string | null = null): Promise<void> {
  resetExplore();
  setZooms(result.settings.zooms);
  useApp.setState({ shown: { result, savedAs }, resultTab: '' });
  const { tables } = result;
  await call('holdAsShown', result.id);
  const loaded = await call(
    'keepTables',
    tables.map(({ id }) => id),
  );
  useExplore.setState({ tables: tables.filter(({ id }) => loaded.includes(id)) });
}

export function showResult(result: Result, savedAs: string | null = null): void {
  attempt(() => holdResult(result, savedAs));
  goTo('result');
}

/** Reads files or pasted text. If nothing at all can be read, the result on show stays, and this throws the reason. */
export async function readEvidence(input: { paths: string[] } | { pasted: string }): Promise<Result> {
  const { result } = await work('Reading files', { inputs: { all: input } }, true).finally(() =>
    useRun.setState({ stage: null }),
  );
  if (result.isUnread) {
    throw new Error(
      result.report.errors.map(({ origin, message }) => `${origin}: ${formatPhrase(message)}`).join('\n'),
    );
  }
  return result;
}

export async function openPaths(paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const result = await readEvidence({ paths });
  const [path] = paths;
  const isSnapshot = paths.length === 1 && path !== undefined && /\.(jbench|html?)$/i.test(path);
  const automatic = result.id.startsWith('run-');
  showResult(result, isSnapshot && !automatic ? path : null);
  if (isSnapshot) addRecent(path, result, automatic);
  else await keepRun(result);
}

export async function chooseAndOpen(purpose: 'evidence' | 'folder'): Promise<void> {
  await openPaths(await bridge.chooseFiles(purpose));
}

export async function openPasted(pasted: string): Promise<void> {
  showResult(await readEvidence({ pasted }));
}

export async function saveSnapshot(result: Result): Promise<string | null> {
  const path = await saveAs('saveSnapshot', { result: referTo(result) }, `jumpbench-${result.createdAt.slice(0, 10)}`);
  if (path === null) return null;
  addRecent(path, result, false);
  notify('success', `Saved ${path}`);
  return path;
}

export async function saveResult(): Promise<void> {
  const result = useApp.getState().shown?.result;
  if (!result) return notify('warning', 'There is no result to save yet.');
  const savedAs = await saveSnapshot(result);
  if (savedAs !== null) useApp.setState({ shown: { result, savedAs } });
}

export function changeResult(result: Result): void {
  attempt(() => call('holdAsShown', result.id));
  useApp.setState({ shown: { result, savedAs: null } });
}

/** Each change goes to the engine at once, which writes it even if the window closes straight afterwards. */
export async function changeNotes(result: Result, notes: string): Promise<void> {
  const { id } = result;
  useApp.setState({ shown: { result: { ...result, notes }, savedAs: null } });
  if (kept.has(id) && (await call('noteRun', { id, notes }))) return;
  const shown = useApp.getState().shown?.result;
  await keepRun(shown?.id === id ? shown : { ...result, notes });
}

export function namesOn(side: Side, { report }: Result): string[] {
  return report.origins.filter((origin) => origin.side === side).map(({ name }) => name);
}

export async function chooseSides(result: Result, baseline: string[], candidate: string[]): Promise<void> {
  changeResult(await call('regroup', { result: referTo(result), baseline, candidate }));
}

export async function splitResult(result: Result, at: string): Promise<void> {
  const split = await call('split', { result: referTo(result), at });
  changeResult(split);
  // The tables stay loaded, and their origins have new names.
  const loaded = useExplore.getState().tables.map(({ id }) => id);
  useExplore.setState({ tables: split.tables.filter(({ id }) => loaded.includes(id)) });
  useApp.setState({ resultTab: '' });
}
