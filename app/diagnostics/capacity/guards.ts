// The ways in which two logs can mislead.
import { note } from '../../core/judging/basis';
import type { FindingDraft } from '../../core/report/finding';
import { count, counted, durationMs, percent, ratio, say, term } from '../../core/report/phrase';
import { meansOver } from './gap';
import { keptCells, total } from './matching';
import { lightenLoad, remedyCall, type Settings, trustHypervisor } from './settings';
import type { Study } from './study';
import { points } from './wording';

const leastSamples = 20;

function saturation({ matching }: Study): FindingDraft[] {
  const hidden = matching.levels.filter(({ saturated }) => saturated);
  if (hidden.length === 0) return [];
  const all = matching.levels.flatMap(({ cells }) => cells);
  const share = total(hidden, ({ cells }) => total(cells, ({ weight }) => weight)) / total(all, ({ weight }) => weight);
  const { baseline, candidate } = meansOver(all);
  return [
    {
      id: 'saturation',
      check: ['Saturation'],
      outcome: 'problem',
      severity: 'warning',
      brief: ['Hides the gap'],
      title: say`Saturation hides the gap at ${count(hidden.length)} of ${counted(matching.levels.length, 'load level')}, which are left out of both sides`,
      reason: say`They hold ${percent(100 * share)} of the samples. With them, the gap would seem to be ${points(candidate - baseline)} points (${ratio(candidate / baseline)}).`,
      remedy: remedyCall(lightenLoad),
    },
  ];
}

function overlap({ matching: { by, usersApart } }: Study): FindingDraft[] {
  const common = { id: 'no-overlap', outcome: 'unknown', brief: ['No overlap'] as string[] } as const;
  if (usersApart) {
    return [
      {
        ...common,
        subject: term('loads'),
        check: ['Equal load'],
        title: ['The loads do not overlap: the sides seldom had the same number of users'],
        reason: [
          'The gap in CPU then mixes cost with load. The cost per user allows for that, if the CPU rises in a straight line.',
        ],
        nextStep: ['Log both sides over a whole working day, or give them the same users for a while.'],
      },
    ];
  }
  if (by === 'users' || by === 'time') return [];
  return [
    {
      ...common,
      subject: term('periods'),
      check: ['Equal load'],
      title: ['The periods do not overlap, and neither the users nor the time can show that the load was the same'],
      reason: [
        by === 'hour'
          ? 'The same hours of the day are compared. A busier week would look like a higher cost.'
          : 'The logs do not even share hours of the day, so their plain means are compared.',
      ],
      nextStep: ['Log both sides at once, or add the counter Terminal Services\\Active Sessions.'],
    },
  ];
}

export function isTooShort({ matching, stepMs }: Study, settings: Settings): boolean {
  const cells = keptCells(matching);
  return (['baseline', 'candidate'] as const).some((side) => {
    const times = new Set<number>();
    for (const cell of cells) for (const { atMs } of cell[side]) times.add(atMs);
    return times.size < leastSamples || times.size * stepMs < 60_000 * settings['least-minutes'];
  });
}

function tooLittle({ 'least-minutes': minutes }: Settings): FindingDraft {
  return {
    id: 'too-little-data',
    check: ['Enough data'],
    outcome: 'unknown',
    brief: ['Too little'],
    title: ['There is too little data for a verdict'],
    reason: say`Each side needs ${count(leastSamples)} samples over ${durationMs(60_000 * minutes)}, at loads that both have and that saturate neither.`,
    nextStep: ['Choose a longer period, or log for longer. A working day is best.'],
  };
}

/** They disagree if their intervals do not meet, and their ratios are far enough apart to matter. */
export function disagreement(guest: Study | null, hypervisor: Study | null, settings: Settings): FindingDraft[] {
  const [ours, theirs] = [guest?.gap?.ratio, hypervisor?.gap?.ratio];
  if (!ours?.interval || !theirs?.interval) return [];
  const areApart = ours.interval[1] < theirs.interval[0] || theirs.interval[1] < ours.interval[0];
  const common = { id: 'guest-hypervisor', check: ['Guest and hypervisor'] };
  const figures = say`the guests show ${ratio(ours.value)}, and the hypervisors ${ratio(theirs.value)}`;
  if (!areApart || Math.abs(Math.log(theirs.value / ours.value)) < Math.log1p(settings['capacity-gap'] / 100))
    return [{ ...common, ...note, brief: ['Agree'], title: say`Guest and hypervisor agree: ${figures}` }];
  const reason = [
    'The hypervisor sees all the work, so the verdict is based on it. The users per host are based on the guests.',
  ];
  return [
    {
      ...common,
      outcome: 'problem',
      severity: 'warning',
      brief: ['Disagree'],
      title: say`Guest and hypervisor disagree: ${figures}`,
      reason,
      remedy: remedyCall(trustHypervisor),
    },
  ];
}

export const guards = (lead: Study, isShort: boolean, settings: Settings): FindingDraft[] => [
  ...saturation(lead),
  ...overlap(lead),
  ...(isShort ? [tooLittle(settings)] : []),
];
