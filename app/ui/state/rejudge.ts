import { type Mapping, mappingKey } from '../../core/evidence/mapping';
import { type Period, wholePeriod } from '../../core/evidence/period';
import type { Result, RunRequest } from '../../engine/api';
import { attempt, remember, useApp } from './app-state';
import { call } from './engine';
import { changeResult, keepRun, namesOn, referTo, showResult } from './results';
import { requestOf, useRun, work } from './run-stage';

let latest: Result['settings'] | null = null;

/** Judges the result on show with other settings. Of several changes in quick succession, the last counts. */
export async function changeSettings(changes: Partial<Result['settings']>): Promise<void> {
  const result = useApp.getState().shown?.result;
  if (!result) return;
  const settings = { ...result.settings, ...changes };
  latest = settings;
  const judged = await call('withSettings', { result: referTo(result), settings });
  const shown = useApp.getState().shown?.result;
  if (latest === settings && shown?.id === result.id) changeResult({ ...judged, notes: shown.notes });
}

export interface Focus {
  period: Period;
  /** Absent where there is no evidence to judge again. */
  onChange?(period: Period): void;
}

const onChange = (period: Period): void => attempt(() => changeSettings({ period }));

/** The period that the figures on show are taken from, and the means to change it. Some evidence has no such choice. */
export function useFocus(): Focus | undefined {
  const result = useApp(({ shown }) => shown?.result);
  if (result?.hasEvidence && !result.isTimed) return undefined;
  return { period: result?.settings.period ?? wholePeriod, onChange: result?.hasEvidence ? onChange : undefined };
}

/** Remembers the roles of a table's columns, and reads the result's files again with them, as a run of its own. */
export async function applyMapping(result: Result, mapping: Mapping): Promise<void> {
  remember('mappings', [
    mapping,
    ...useApp.getState().stored.mappings.filter((known) => mappingKey(known) !== mappingKey(mapping)),
  ]);
  await readAgain(result, {});
}

/** As a run of its own, with the sides that the admin has chosen since. */
export async function readAgain(result: Result, changes: Partial<RunRequest>): Promise<void> {
  const request = requestOf.get(result.createdAt);
  if (!request) return;
  const again = await work(
    'Reading files',
    { ...request, thresholds: result.settings.thresholds, ...changes },
    true,
  ).finally(() => useRun.setState({ stage: null }));
  if (again.cancelled) return;
  const sides = { baseline: namesOn('baseline', result), candidate: namesOn('candidate', result) };
  const names = again.result.report.origins.map(({ name }) => name);
  const keepsSides = Object.values(sides).every((own) => own.some((name) => names.includes(name)));
  const sided = keepsSides ? await call('regroup', { result: referTo(again.result), ...sides }) : again.result;
  const shown = { ...sided, notes: result.notes };
  showResult(shown);
  await keepRun(shown);
}
