import type { Side } from '../../core/evidence/evidence';
import type { Jump } from '../../core/evidence/table';
import { ok } from '../../core/judging/basis';
import type { Explanation, SideFacts } from '../../core/judging/diagnostic';
import type { FindingDraft } from '../../core/report/finding';
import { count, durationMs, path, percent, ratio, say } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import { headings, type PartsView, type TableView } from '../../core/report/view';
import { sum } from '../../core/statistics/summary';
import { lackOfColumns } from '../../digests/trace-columns';
import type { TraceFacts } from '../../sources/trace/facts';
import trace from '../../sources/trace/source';
import { attribute, type Figures, type GapPart, gapMs, total } from './attribution';
import { byProcessAndClass, byProcessAndOperation, type Dimension, dimensions } from './dimensions';
import { folded, idleNote, type Ranked, ranked, shareOf, tableRows } from './ranking';
import { followGap } from './remedies';

const mostBars = 8;
const leastGapMs = 100;

/** Adding up floating-point parts leaves dust far below a tick. */
const time = (ms: number): Phrase => [durationMs(Math.round(ms * 1e6) / 1e6 + 0)];

type Locate = (row: Ranked<GapPart>) => Jump | null;

function gapTable(parts: GapPart[], dimension: Dimension, locate: Locate, timed: boolean): TableView {
  const extraCalls = (own: GapPart[]): number => total(own, 'candidateCalls') - total(own, 'baselineCalls');
  const rows = tableRows(parts, dimension, (own) => Math.abs(timed ? gapMs(own) : extraCalls(own)));
  function timeCells(own: GapPart[]): Phrase[] {
    const figure = (name: keyof Figures): number => total(own, name);
    const share = shareOf(own, parts, gapMs);
    return [
      time(gapMs(own)),
      share === null ? [] : [percent(Math.round(share * 10) / 10 + 0)],
      ...(['moreCallsMs', 'slowerCallsMs', 'baselineMs', 'candidateMs'] as const).map((name) => time(figure(name))),
      figure('baselineMs') > 0 ? [ratio(figure('candidateMs') / figure('baselineMs'))] : [],
    ];
  }
  const timeHeadings = ['Gap', 'Share', 'More calls', 'Slower calls', 'Baseline', 'Candidate', 'Ratio'];
  return {
    type: 'table',
    title: [`The difference by ${dimension.name.toLowerCase()}`],
    group: 'gap',
    ...(parts.some(({ idle }) => idle) && timed && { note: idleNote }),
    columns: headings(dimension.name, ...(timed ? timeHeadings : []), 'Baseline calls', 'Candidate calls'),
    rows: rows.map(({ label, items }) => [
      label,
      ...(timed ? timeCells(items) : []),
      [count(total(items, 'baselineCalls'))],
      [count(total(items, 'candidateCalls'))],
    ]),
    jumps: rows.map(locate),
  };
}

function gapBars(parts: GapPart[], locate: Locate): PartsView {
  const rows = folded(
    ranked(parts, byProcessAndOperation, (own) => Math.abs(gapMs(own))),
    mostBars,
  );
  return {
    type: 'parts',
    title: ['What explains the difference'],
    series: ['Slower calls', 'More calls'],
    rows: rows.map((row) => ({
      label: row.label,
      partsMs: [total(row.items, 'slowerCallsMs'), total(row.items, 'moreCallsMs')],
      jump: locate(row),
    })),
  };
}

const finding = { id: 'slower-trace', check: ['Time in calls'] };

/** The stalls of a process, if they alone make up most of what it lost. Their time counts for the side's average trace. */
function stallWords(traces: TraceFacts[], { process }: GapPart, lostMs: number, stallMs: number): Phrase | null {
  const stalls = traces
    .flatMap((facts) => facts.stalls)
    .filter((stall) => !stall.isOpen && stall.durationMs >= stallMs && stall.process === process)
    .sort((a, b) => b.durationMs - a.durationMs);
  const [worst] = stalls;
  if (!worst || sum(stalls.map((stall) => stall.durationMs)) / traces.length < lostMs / 2) return null;
  const which =
    stalls.length === 1 ? ['one of them stalled for'] : say`${count(stalls.length)} of them stalled, for up to`;
  return say`${which} ${durationMs(worst.durationMs)}${worst.path ? say` on ${path(worst.path)}` : []}`;
}

function conclude(
  parts: GapPart[],
  traces: Record<Side, TraceFacts[]>,
  locate: Locate,
  gapPercent: number,
  stallMs: number,
): { headline: Phrase; finding: FindingDraft } {
  const busy = parts.filter(({ idle }) => !idle);
  const [gap, before] = [gapMs(busy), total(busy, 'baselineMs')];
  const [lead] = ranked(busy, byProcessAndClass, (own) => Math.sign(gap) * gapMs(own));
  const reason = ['Calls within a trace are not repeats, so this is what these traces show, and has no interval.'];
  const jump = lead && locate(lead);
  const common = { ...finding, reason, ...(jump && { jump }) };
  const all = [...traces.baseline, ...traces.candidate];
  const basis = { count: all.filter(({ groups }) => groups.length > 0).length, total: all.length, noun: 'trace' };
  const calm = (title: Phrase): FindingDraft => ({ ...common, ...ok(basis), brief: ['Not much slower'], title });
  if (!lead || Math.abs(gap) < 0.0001) {
    const title = say`Both sides’ calls take ${time(before)}`;
    return { headline: say`${title}.`, finding: calm(title) };
  }

  const factor = before > 0 ? say` (${ratio((before + gap) / before)})` : [];
  const size = say`The candidate’s calls take ${time(Math.abs(gap))} ${[gap > 0 ? 'longer' : 'less']}${factor}`;
  const [slower, more] = [total(lead.items, 'slowerCallsMs'), total(lead.items, 'moreCallsMs')];
  const bySpeed = Math.sign(gap) * slower >= Math.sign(gap) * more;
  const cause = bySpeed
    ? gap > 0
      ? 'they are slower'
      : 'they are faster'
    : `there are ${gap > 0 ? 'more' : 'fewer'} of them`;
  const stallsOn = (side: Side): Phrase | null =>
    stallWords(traces[side], lead.items[0] as GapPart, gapMs(lead.items), stallMs);
  const stalled = gap > 0 && !stallsOn('baseline') ? stallsOn('candidate') : null;
  const title = say`${size}; ${time(Math.abs(gapMs(lead.items)))} of that is ${lead.label}, mostly because ${stalled ?? [cause]}`;
  const isLarge = gap >= leastGapMs && gap >= (before * gapPercent) / 100;
  const remedy = { id: followGap.id, parameters: {} };
  const alarm: FindingDraft = { ...common, outcome: 'problem', severity: 'warning', brief: ['Slower'], title, remedy };
  return { headline: say`${title}.`, finding: isLarge ? alarm : calm(title) };
}

export function explainGap(sides: SideFacts, gapPercent: number, stallMs: number): Explanation {
  const tracesOn = (side: Side) => sides[side].flatMap(({ factsOf }) => factsOf(trace));
  const [baseline, candidate] = [tracesOn('baseline'), tracesOn('candidate')];
  const parts = attribute({
    baseline: baseline.map(({ groups }) => groups),
    candidate: candidate.map(({ groups }) => groups),
  });

  // The events of the side that spent more on it.
  const locate: Locate = ({ jump, items }) => {
    const side =
      (gapMs(items) || total(items, 'candidateCalls') - total(items, 'baselineCalls')) >= 0 ? 'candidate' : 'baseline';
    return jump && { ...jump, origin: sides[side][0]?.origin ?? null };
  };
  const missing = [...baseline, ...candidate].flatMap((facts) => facts.missing);
  const lack = lackOfColumns({ missing }, ['duration'], 'The difference in time');
  const tables = dimensions.map((dimension) => gapTable(parts, dimension, locate, lack === null));
  if (lack) return { findings: [{ ...finding, ...lack }], views: tables };
  const { headline, finding: conclusion } = conclude(parts, { baseline, candidate }, locate, gapPercent, stallMs);
  return { headline, findings: [conclusion], views: [gapBars(parts, locate), ...tables] };
}
