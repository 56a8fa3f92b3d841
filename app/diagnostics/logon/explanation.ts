import { type Difference, isSlower } from '../../core/comparison/difference';
import { intervalText } from '../../core/comparison/wording';
import type { Side } from '../../core/evidence/evidence';
import { ok } from '../../core/judging/basis';
import type { Explanation } from '../../core/judging/diagnostic';
import type { Conclusion, FindingDraft } from '../../core/report/finding';
import { count, counted, durationMs, listed, percent, say, term } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import { headings, type View } from '../../core/report/view';
import { mean } from '../../core/statistics/summary';
import { type Breakdown, totalMs } from './breakdown';
import { type Cause, causeWords, phaseNames } from './phase-names';
import { remedyFor } from './remedies';
import { causesOf, meanShareMs } from './spread';

const leastGapMs = 1000;
const mostBars = 8;

/** Phases are named until they make up this much of the gap. */
const namedShare = 0.8;

interface GapPart {
  cause: Cause;
  baselineMs: number;
  candidateMs: number;
  gapMs: number;
}

const time = (ms: number): Phrase => [durationMs(Math.round(ms * 1000) / 1000 + 0)];

function leadingParts(parts: GapPart[], gapMs: number): GapPart[] {
  const leading: GapPart[] = [];
  let covered = 0;
  for (const part of parts.filter((one) => one.gapMs * gapMs > 0)) {
    if (covered >= namedShare || leading.length === 3) break;
    leading.push(part);
    covered += part.gapMs / gapMs;
  }
  return leading;
}

function viewsOf(parts: GapPart[], total: Omit<GapPart, 'cause'>): View[] {
  const row = (name: string, { gapMs, baselineMs, candidateMs }: typeof total): Phrase[] => [
    [name],
    time(gapMs),
    total.gapMs === 0 ? [] : [percent(Math.round((1000 * gapMs) / total.gapMs) / 10 + 0)],
    time(baselineMs),
    time(candidateMs),
  ];
  return [
    {
      type: 'parts',
      title: ['What explains the difference in logon time'],
      series: ['Candidate less baseline'],
      rows: parts
        .slice(0, mostBars)
        .map(({ cause, gapMs }) => ({ label: [phaseNames[cause]], partsMs: [gapMs], jump: null })),
    },
    {
      type: 'table',
      title: ['The difference by phase'],
      columns: headings('Phase', 'Gap', 'Share', 'Baseline', 'Candidate'),
      rows: [...parts.map((part) => row(phaseNames[part.cause], part)), row('Total', total)],
      note: [
        'These are means over each side’s logons. Where phases overlap, the time is counted for the shorter one, so the parts add up.',
      ],
    },
  ];
}

const hungCount = (logons: Breakdown[]): number => logons.filter(({ isOpen }) => isOpen).length;
const hungShare = (logons: Breakdown[]): number => hungCount(logons) / logons.length;

function verdictOf(
  gapMs: number,
  lead: Cause,
  tested: Difference | undefined,
  sides: Record<Side, Breakdown[]>,
  words: { title: Phrase; reason: Phrase },
): Conclusion {
  const hangsMore = hungShare(sides.candidate) > hungShare(sides.baseline);
  const isCalm = gapMs < leastGapMs || tested?.verdict === 'same';
  const basis = { count: sides.baseline.length + sides.candidate.length, noun: 'logon' };
  if (isCalm && hungShare(sides.candidate) === 0) return { ...words, ...ok(basis), brief: ['Not much slower'] };
  if (hangsMore || (!isCalm && (!tested || tested.verdict === 'not-tested' || isSlower(tested))))
    return { ...words, outcome: 'problem', severity: 'warning', brief: ['Slower'], remedy: remedyFor(lead) };
  return {
    ...words,
    outcome: 'unknown',
    brief: ['Not clear'],
    nextStep: [
      'Logon times vary too much to be sure of this difference. Add more logons, or more hosts, to both sides.',
    ],
  };
}

/** `tested` is the comparison of the totals. */
export function explainGap(
  { baseline, candidate }: Record<Side, Breakdown[]>,
  tested: Difference | undefined,
): Explanation {
  if (baseline.length === 0 || candidate.length === 0) return { findings: [], views: [] };
  const gapOf = (measure: (logons: Breakdown[]) => number) => {
    const [baselineMs, candidateMs] = [measure(baseline), measure(candidate)];
    return { baselineMs, candidateMs, gapMs: candidateMs - baselineMs };
  };
  const total = gapOf((logons) => mean(logons.map(totalMs)));
  const parts = causesOf([...baseline, ...candidate])
    .map((cause) => ({ cause, ...gapOf((logons) => meanShareMs(logons, cause)) }))
    .sort((a, b) => Math.abs(b.gapMs) - Math.abs(a.gapMs));

  const leading = leadingParts(parts, total.gapMs);
  const causes = listed(leading.map(({ cause, gapMs }) => say`${time(Math.abs(gapMs))} is ${causeWords(cause)}`));
  const gapTitle =
    leading.length > 0
      ? say`The candidate’s mean logon takes ${time(Math.abs(total.gapMs))} ${[total.gapMs > 0 ? 'longer' : 'less']} (${time(total.candidateMs)} against ${time(total.baselineMs)}); of that, ${causes}`
      : say`The mean logon takes ${time(total.baselineMs)} on both sides`;

  const hangs = Object.entries({ candidate, baseline })
    .filter(([, own]) => hungCount(own) > 0)
    .map(([side, own]) => say`${count(hungCount(own))} of the ${[side]}’s ${counted(own.length, 'logon')}`);
  // A candidate that has not finished cannot be called quicker.
  const isMisleading = hungCount(candidate) > 0 && total.gapMs <= 0;
  const title =
    hangs.length > 0
      ? say`${listed(hangs)} never ended${isMisleading ? [] : say`. Counted until the logs end: ${gapTitle}`}`
      : gapTitle;

  const interval = tested && intervalText(tested);
  const lopsided = parts.filter(
    (part) => part.cause !== 'unexplained' && (part.baselineMs === 0) !== (part.candidateMs === 0),
  );
  const reason = [
    ...say`From ${counted(baseline.length, 'logon')} against ${counted(candidate.length, 'logon')}. `,
    ...(interval
      ? say`The 95% interval of the typical logon’s ratio is ${interval}.`
      : ['There are too few logons to test the difference.']),
    ...(lopsided.length > 0
      ? say` Only one side shows ${listed(lopsided.map(({ cause }) => causeWords(cause)))}: check that both have the same logs.`
      : []),
  ];
  const lead = candidate.find(({ isOpen }) => isOpen)?.dominant ?? leading[0]?.cause ?? 'unexplained';
  const finding: FindingDraft = {
    id: 'slower-logon',
    subject: term(lead),
    check: ['Logon time'],
    ...verdictOf(total.gapMs, lead, tested, { baseline, candidate }, { title, reason }),
  };
  return {
    headline: say`${title}${[leading.length > 0 && tested?.verdict === 'no-clear-difference' ? ', but the difference is not certain' : '']}.`,
    findings: [finding],
    views: viewsOf(parts, total),
  };
}
