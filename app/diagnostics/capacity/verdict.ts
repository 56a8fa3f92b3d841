import { type Difference, isSlower } from '../../core/comparison/difference';
import { largestGap } from '../../core/comparison/wording';
import { note, ok } from '../../core/judging/basis';
import type { FindingDraft } from '../../core/report/finding';
import { count, percent, ratio, say, term } from '../../core/report/phrase';
import { problem } from '../../core/report/remedy';
import type { Phrase } from '../../core/report/value';
import type { Gap } from './gap';
import { type Estimate, type Shift, shiftOf } from './interval';
import { remedyCall, resize, type Settings } from './settings';
import type { Sizing, Study } from './study';
import { certainty, extrapolation, matchWords, points } from './wording';

export interface Speed {
  /** Null if nothing was timed. */
  shift: Shift | null;
  words: Phrase;
}

/** From the logs' own response times, or else from whatever else in the comparison was timed. */
export function speedOf(response: Study | null, differences: Difference[], { 'capacity-gap': least }: Settings): Speed {
  const own = response?.gap?.ratio;
  if (own)
    return { shift: shiftOf(own, least), words: say`Responses take ${ratio(own.value)} as long (${certainty(own)}).` };
  const timings = differences.filter(({ role, ratio: value }) => role === 'cost' && value !== null);
  const slowest = largestGap(timings.filter(isSlower));
  if (slowest) return { shift: 'higher', words: say`${slowest.name} takes ${ratio(slowest.ratio ?? 1)} as long.` };
  if (timings.length === 0)
    return { shift: null, words: ['Speed was not measured: add response times, logons or benchmarks to both sides.'] };
  const isSettled = timings.every(({ verdict }) => verdict === 'same' || verdict === 'different');
  return {
    shift: isSettled ? 'same' : 'unclear',
    words: [
      isSettled ? 'Nothing that was timed is slower.' : 'The timings do not make clear whether there is a slowdown.',
    ],
  };
}

function gapSentence({ measure, matching }: Study, { ratio: times, points: gap }: Gap): Phrase {
  const whose = measure === 'hypervisor-cpu' ? 'the hypervisor’s CPU' : 'the CPU';
  return say`${[matchWords[matching.by]]} the candidate uses ${ratio(times.value)} ${[whose]} (${certainty(times)}), ${points(Math.abs(gap.value))} points ${[gap.value < 0 ? 'less' : 'more']}`;
}

export function sizingFinding(
  { capacities: { baseline, candidate }, users, hosts, cost }: Sizing,
  isALoss: boolean,
  settings: Settings,
): FindingDraft {
  const { lines } = cost;
  const extra = hosts.candidate - hosts.baseline;
  const idle =
    lines.baseline.idlePercent === null ? ' The users hardly varied, so all CPU use is attributed to them.' : '';
  return {
    id: 'users-per-host',
    check: ['Users per host'],
    ...(isALoss && extra > 0 ? problem('warning', resize) : note),
    brief: say`${count(candidate.users)} against ${count(baseline.users)}`,
    title: say`At ${percent(settings['cpu-ceiling'])} CPU a host holds ${count(candidate.users)} users against ${count(baseline.users)}${extrapolation(baseline, candidate)}, so ${count(users)} users need ${extra === 0 ? ['no more hosts'] : say`${count(Math.abs(extra))} ${[extra > 0 ? 'more' : 'fewer']} ${[Math.abs(extra) === 1 ? 'host' : 'hosts']}`}`,
    reason: say`A user costs ${percent(lines.candidate.perUserPercent)} of a host against ${percent(lines.baseline.perUserPercent)}: ${ratio(cost.ratio.value)} (${certainty(cost.ratio)}).${[idle]} Memory or storage may run out sooner.`,
  };
}

const losses = {
  both: 'A loss of both speed and capacity',
  speed: 'A loss of speed, not of capacity',
  capacity: 'A loss of capacity',
  neither: 'No loss of capacity',
};

/** The same CPU for longer is a loss of speed, and the same time at more CPU is a loss of capacity. */
export function verdictFinding(
  lead: Study,
  sizing: Sizing | null,
  speed: Speed,
  isShort: boolean,
  settings: Settings,
): FindingDraft {
  const common = { id: 'cost-verdict', check: ['Speed or capacity'] };
  const byUser = lead.matching.usersApart ? sizing?.cost.ratio : undefined;
  const cost: Estimate | undefined = byUser ?? lead.gap?.ratio;
  const sentence = byUser
    ? say`A user costs the candidate ${ratio(byUser.value)} the CPU (${certainty(byUser)})`
    : lead.gap
      ? gapSentence(lead, lead.gap)
      : ['Every load saturates a side'];
  const range = !byUser && lead.gap?.points.interval;
  const reason = range
    ? say`The gap’s 95% interval is ${points(range[0])} to ${points(range[1])} points. ${speed.words}`
    : speed.words;
  const shift = cost && !isShort ? shiftOf(cost, settings['capacity-gap']) : 'unclear';
  // An interval that rules out a rise settles the question, however wide it is below.
  const isRuledOut = !isShort && (cost?.interval?.[1] ?? Infinity) < 1 + settings['capacity-gap'] / 100;
  const [costsCpu, costsTime] = [shift === 'higher', speed.shift === 'higher'];
  // What happens at the loads that saturate is left out, and may be the very loss.
  const isHidden = lead.matching.levels.some(({ saturated }) => saturated);
  if (!costsCpu && (!isRuledOut || isHidden) && !costsTime) {
    const nextStep = ['Add hosts to both sides, or log for longer at loads below saturation.'];
    return {
      ...common,
      outcome: 'unknown',
      brief: ['Not clear'],
      title: say`No clear verdict. ${sentence}`,
      reason,
      nextStep,
    };
  }
  const loss = costsCpu ? (costsTime ? 'both' : 'capacity') : costsTime ? 'speed' : 'neither';
  const speedIsKept = speed.shift === 'same' || speed.shift === 'lower';
  const opening =
    loss === 'speed' && !isRuledOut
      ? 'A loss of speed'
      : losses[loss] + (speedIsKept ? (costsCpu ? ', not of speed' : ' or of speed') : '');
  const words = { ...common, subject: term(loss), brief: [opening], title: say`${[opening]}. ${sentence}`, reason };
  return loss === 'neither'
    ? { ...words, ...ok({ count: lead.samples.baseline.length + lead.samples.candidate.length, noun: 'sample' }) }
    : { ...words, outcome: 'problem', severity: 'warning', remedy: remedyCall(resize) };
}

/** Where the sides start to differ for good, if they are alike at the lightest loads. */
export function partingFinding(
  levels: { means: Gap['means']; saturated: boolean }[],
  settings: Settings,
): FindingDraft[] {
  const kept = levels.filter(({ saturated }) => !saturated).map(({ means }) => means);
  const isApart = ({ baseline, candidate }: Gap['means']): boolean =>
    candidate >= baseline * (1 + settings['capacity-gap'] / 100);
  const from = kept.findLastIndex((means) => !isApart(means)) + 1;
  const [lastAlike, firstApart] = [kept[from - 1], kept[from]];
  if (!lastAlike || !firstApart) return [];
  const widest = Math.max(...kept.slice(from).map(({ baseline, candidate }) => candidate / baseline));
  const title = say`The sides look alike up to ${percent(Math.round(lastAlike.baseline))} CPU on the baseline, and differ above that, by up to ${ratio(widest)}`;
  return [
    {
      id: 'gap-by-load',
      check: ['The difference by load'],
      ...note,
      brief: say`From ${percent(Math.round(firstApart.baseline))}`,
      title,
    },
  ];
}
