import type { Origin } from '../evidence/evidence';
import { counted, host, joined, listed, percent, ratio, say } from '../report/phrase';
import { valueIn } from '../report/reading';
import type { Comparison, Warning } from '../report/report';
import type { Phrase, Value } from '../report/value';
import { type Difference, reachesEffect } from './difference';

export function sideText(difference: Difference, side: 'baseline' | 'candidate'): Phrase {
  const values = difference[side];
  if (values === null) return ['not read'];
  return joined(
    [values].flat().map((value) => valueIn(difference, value)),
    ' / ',
  );
}

export function intervalText({ low, high }: Difference): Phrase | null {
  return low === null || high === null ? null : say`${ratio(low)} to ${ratio(high)}`;
}

/** The ratio, or the plain gap where values that are not positive allow no ratio. */
export function gapText(difference: Difference): Phrase | null {
  const { baseline, candidate } = difference;
  if (difference.ratio !== null) return [ratio(difference.ratio)];
  if (typeof baseline !== 'number' || typeof candidate !== 'number') return null;
  return [candidate >= baseline ? '+' : '', valueIn(difference, candidate - baseline)];
}

export function verdictText({ verdict, basis, ratio, role }: Difference): Phrase {
  const direction = role === 'cost' && ratio !== null ? (ratio > 1 ? 'Slower' : 'Faster') : 'Different';
  const words = {
    different: direction,
    'no-clear-difference': 'No clear difference',
    same: 'Same',
    'not-tested': 'Not tested',
  };
  return [words[verdict] + (basis === 'repeats' ? ' (these hosts only)' : '')];
}

export function costs({ differences }: Comparison): Difference[] {
  return differences.filter(({ role }) => role === 'cost');
}

/** Zero against any other number has no ratio, and is plainly not the same. */
const differsWithoutRatio = ({ ratio, baseline, candidate }: Difference): boolean =>
  ratio === null && typeof baseline === 'number' && typeof candidate === 'number' && baseline !== candidate;

/** Everything but the costs that is plainly not the same on both sides, confounders first. */
export function otherDifferences({ differences, minimumEffectPercent }: Comparison): Difference[] {
  const differs = (difference: Difference): boolean => {
    const { verdict, ratio, role } = difference;
    // Cores and memory are exact: one odd host confounds a result, whatever a test of the averages says.
    const exact = verdict === 'not-tested' || role === 'confounder';
    return (
      verdict === 'different' ||
      (exact && (ratio === null ? differsWithoutRatio(difference) : reachesEffect(ratio, minimumEffectPercent)))
    );
  };
  const others = differences.filter((difference) => !['cost', 'item'].includes(difference.role) && differs(difference));
  return others.toSorted((a, b) => Number(b.role === 'confounder') - Number(a.role === 'confounder'));
}

const hasBothSides = ({ baseline, candidate }: Difference): boolean => baseline !== null && candidate !== null;

export function confounderWarnings(comparison: Comparison): Warning[] {
  if (!costs(comparison).some(hasBothSides)) return [];
  return otherDifferences(comparison)
    .filter(({ role }) => role === 'confounder')
    .map((difference) => ({
      origin: null,
      isAside: true,
      message: say`${difference.name} differs between the sides (${sideText(difference, 'baseline')} against ${sideText(difference, 'candidate')}), which could explain a gap in the timings.`,
    }));
}

/** "…: the candidate takes 2.22× as long as the baseline (95% interval 2.10× to 2.35×)". */
export function costSentence(difference: Difference): Phrase {
  const interval = intervalText(difference);
  const scope = difference.basis === 'repeats' ? ', these hosts only' : '';
  const certainty = interval ? say`95% interval ${interval}${[scope]}` : ['not tested'];
  return say`${difference.name}: the candidate takes ${ratio(difference.ratio ?? 1)} as long as the baseline (${certainty}).`;
}

export function largestGap(differences: Difference[]): Difference | undefined {
  const size = ({ ratio }: Difference): number => Math.abs(Math.log(ratio ?? 1));
  return differences.filter(({ ratio }) => ratio !== null).toSorted((a, b) => size(b) - size(a))[0];
}

export function comparisonHeadline(comparison: Comparison): Phrase {
  const shared = comparison.differences.filter(hasBothSides);
  if (shared.length === 0) return ['The sides cannot be compared: they have no reading in common.'];

  const timings = costs(comparison).filter(hasBothSides);
  const tested = timings.filter(({ verdict }) => verdict !== 'not-tested');
  const lead = largestGap(tested.length > 0 ? tested.filter(({ verdict }) => verdict === 'different') : timings);
  if (lead) return costSentence(lead);
  if (tested.length > 0) {
    return tested.every(({ verdict }) => verdict === 'same')
      ? say`The sides are equally fast, within ${percent(comparison.minimumEffectPercent)}, in ${counted(tested.length, 'timing')}.`
      : say`No clear difference in ${counted(tested.length, 'timing')}: any difference is too small or too uncertain.`;
  }

  const others = [...timings.filter(differsWithoutRatio), ...otherDifferences(comparison)].map(({ name }) => name);
  return others.length > 0
    ? say`The sides differ in ${counted(others.length, 'reading')}: ${listed(others)}.`
    : say`Nothing differs in the ${counted(shared.length, 'reading')} that both sides have.`;
}

/** A side that is one host is called by its name. */
export function withHostsNamed(headline: Phrase, origins: Origin[]): Phrase {
  function nameOf(words: string): Value | string {
    const own = origins.filter(({ side }) => `the ${side}` === words.toLowerCase());
    return own.length === 1 && own[0]?.kind === 'host' ? host(own[0].name) : words;
  }
  const parts = (text: string): Phrase =>
    text
      .split(/\b(the (?:candidate|baseline))\b/i)
      .filter(Boolean)
      .map(nameOf);
  return headline.flatMap((part) => (typeof part === 'string' ? parts(part) : [part]));
}
