// A candidate that is slower, or may be, in timings on whose comparison no diagnostic has passed judgement.
import { check } from '../judging/check';
import type { FindingDraft } from '../report/finding';
import { say } from '../report/phrase';
import { advice } from '../report/remedy';
import { type Difference, isSlower, reachesEffect } from './difference';
import { costSentence, largestGap } from './wording';

export const findTheGap = advice(
  'find-the-gap',
  'Find the cause of the difference',
  'Look at what else differs between the sides, and rule that out first.',
  'A Process Monitor trace of the same work on each side shows where the time goes.',
);

const slower = check('slower-candidate', 'Candidate’s speed');

export function slowdownIn(timings: Difference[]): FindingDraft | null {
  const worst = largestGap(timings.filter(isSlower));
  return worst ? slower.problem('warning', findTheGap, { brief: 'Slower', title: costSentence(worst) }) : null;
}

export function doubtAbout(differences: Difference[], minimumEffectPercent: number): FindingDraft | null {
  const shared = differences.filter(({ baseline, candidate }) => baseline !== null && candidate !== null);
  if (shared.length === 0)
    return slower.unknown(
      'The sides cannot be compared',
      'They have no reading in common.',
      'Give both sides the same kind of evidence.',
    );
  const open = shared.find(({ role, verdict, ratio, high }) => {
    const most = high ?? ratio ?? 1;
    return role === 'cost' && verdict !== 'different' && most > 1 && reachesEffect(most, minimumEffectPercent);
  });
  return open
    ? slower.unknown(
        open.verdict === 'not-tested'
          ? say`${open.name} is slower on the candidate, but it was measured only once, so this may be chance`
          : say`${open.name}: it is not clear whether there is a slowdown`,
        'The gap could not be tested, or its interval allows both no gap and a real one.',
        'Add hosts or repeats to both sides.',
      )
    : null;
}
