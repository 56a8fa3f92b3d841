// "What do the bad ones share?" and "Since when?"

import { dayMs } from '../../core/evidence/period';
import { check } from '../../core/judging/check';
import type { FindingDraft } from '../../core/report/finding';
import { counted, freeText, listed, say, term } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import { factors, placeOf } from '../../digests/factors';
import { clockIn } from '../../formats/text/dates';
import type { Change, MonitorFacts, Outcome, SiteSummary, Split, Suspect } from '../../sources/monitor/facts';
import type { Site } from '../../sources/site/facts';
import { periodOf } from './checks';
import { meaningOf } from './failures';
import { logonFollowUps, onMachine, siteCheck } from './follow-ups';
import { causeRemedies } from './remedies';
import { againstOf, dateOf, effectOf, inPhase, outcomes, sentences } from './words';

const phaseOf = (logons: Split | null): Phrase => (logons ? inPhase(logons.inside.phases, logons.outside.phases) : []);
const gapMs = (outcome: Outcome, { inside, outside }: Suspect | Change): number =>
  outcome === 'logon' ? Math.exp(inside) - Math.exp(outside) : 0;

function blamed(outcome: Outcome, suspect: Suspect, slowMs: number): FindingDraft {
  const { factor, level, alike, example, count: caseCount } = suspect;
  const twins =
    alike.length > 0
      ? say`These are also all the cases ${listed(alike.map(placeOf))}, so it could be that instead.`
      : [];
  const machineCheck = example?.machine ? [onMachine(example.machine, 'Read the errors of', 'events')] : [];
  const one = check('common-factor', outcomes[outcome].name, factors[factor].kind(level));
  const when = suspect.dayMs === null ? [] : say`, mostly on ${dateOf(suspect.dayMs)}`;
  const title = say`${[outcomes[outcome].claim]} ${placeOf(suspect)}${when}: ${againstOf(outcome, suspect)} elsewhere`;
  // Delivery groups differ by design.
  const isOfGroup = [suspect, ...alike].some((own) => own.factor === 'group');
  if (outcome === 'logon' && isOfGroup && Math.exp(suspect.inside) < slowMs)
    return one.note(factors[factor].name, title);
  return one.problem('warning', causeRemedies[outcome], {
    brief: [factors[factor].name],
    title,
    reason: sentences(
      phaseOf(suspect.logons),
      say`The effect is ${effectOf(outcome, suspect)}, over ${counted(caseCount, outcome === 'logon' ? 'logon' : 'connection')}.`,
      twins,
    ),
    // A cause leads before the symptom that it explains.
    costMs: 1 + gapMs(outcome, suspect),
    followUps: !example
      ? []
      : outcome === 'logon'
        ? logonFollowUps(example)
        : outcome === 'failure'
          ? meaningOf(example).followUps
          : machineCheck,
  });
}

/** With fewer users, not even a plain cause would stand out. */
const leastUsers = 10;

export function factorFindings(
  { studies, userCount }: SiteSummary,
  facts: MonitorFacts,
  slowMs: number,
): FindingDraft[] {
  const found = studies.flatMap(({ outcome, suspects }) =>
    suspects.filter(({ isBlamed }) => isBlamed).map((one) => blamed(outcome, one, slowMs)),
  );
  if (found.length > 0) return found;
  const overall = check('common-factor', 'Common factors');
  return [
    userCount >= leastUsers
      ? overall.ok(
          { count: userCount, noun: 'user', period: periodOf(facts) },
          'None',
          'No machine, host, group, version, gateway or hour stands out',
        )
      : overall.notApplicable(
          'Too few users',
          'Too few users connected to look for what the affected sessions have in common',
        ),
  ];
}

type LogEntry = NonNullable<Site['changes']>[number];

export const isImageUpdate = ({ text }: LogEntry): boolean => /image|snapshot|vdisk/i.test(text ?? '');

/** A change that is made in the evening shows the next morning. Image updates come first. */
export function entriesAround(day: number, log: LogEntry[], { timeZone }: MonitorFacts): LogEntry[] {
  const sinceMidnight = ({ at }: LogEntry): number =>
    at && Date.parse(at) ? clockIn(timeZone).toWallMs(Date.parse(at)) - day : Infinity;
  return log
    .filter((one) => Math.abs(sinceMidnight(one)) <= dayMs)
    .sort((a, b) => Number(isImageUpdate(b)) - Number(isImageUpdate(a)));
}

function logSentence(day: number, log: LogEntry[] | null, facts: MonitorFacts): Phrase {
  if (!log) return ['Run the probe site with it, to see that day’s configuration log.'];
  const [first, ...others] = entriesAround(day, log, facts);
  if (!first)
    return ['The entries that were read of the configuration log have nothing for that day or the one before.'];
  return say`Around then, the configuration log has “${freeText(first.text ?? '')}”${others.length > 0 ? say` and ${counted(others.length, 'more change')}` : []}.`;
}

export const changeFindings = ({ changes }: SiteSummary, facts: MonitorFacts, log: LogEntry[] | null): FindingDraft[] =>
  changes.map((change) => {
    const { outcome, dayMs: day } = change;
    return check('worse-since', 'Since when', term(outcome)).problem('warning', causeRemedies[outcome], {
      brief: [dateOf(day)],
      title: say`${[outcomes[outcome].claim]} since ${dateOf(day)}: ${againstOf(outcome, change)} before`,
      reason: sentences(
        phaseOf(change.logons),
        say`The effect is ${effectOf(outcome, change)}.`,
        logSentence(day, log, facts),
      ),
      costMs: 1 + gapMs(outcome, change),
      followUps: log ? [] : [siteCheck],
    });
  });
