import { groupBy } from '../../core/collections';
import { hourMs } from '../../core/evidence/period';
import type { Basis } from '../../core/judging/basis';
import { check } from '../../core/judging/check';
import type { FindingDraft, Severity } from '../../core/report/finding';
import { count, counted, durationMs, freeText, joined, listed, product, say, user } from '../../core/report/phrase';
import type { ReadingDraft } from '../../core/report/reading';
import { exactReading } from '../../core/report/reading';
import type { Phrase, TextValue } from '../../core/report/value';
import { sum } from '../../core/statistics/summary';
import { eventKey, isError } from './catalogue';
import { changeText } from './changes';
import type { Group, HostEvents } from './groups';
import { countOf, eventName, jumpToGroup, minuteText, severityOf, subjectsOf, summaryOf, whatOf } from './groups';
import { remedyFor } from './remedies';
import type { Lead } from './timing';
import { burstOf, isNew, leadFor } from './timing';

export interface Limits {
  'recurring-error': number;
  'lead-hours': number;
}

export const [errorId, crashId, leadId] = ['recurring-error', 'app-crash', 'change-before-error'];

/** The groups that are problems. Those that hurt users come first, then the new ones, and then the latest. */
export function raisedIn(events: HostEvents, limits: Limits): { group: Group; severity: Severity }[] {
  const rank = (group: Group, severity: Severity): number =>
    4 * Number(severity === 'critical') + 2 * Number(isNew(group, events)) + Number(group.known !== undefined);
  return events.groups
    .flatMap((group) => {
      const severity = severityOf(group, events, limits['recurring-error']);
      return severity ? { group, severity } : [];
    })
    .sort((a, b) => rank(b.group, b.severity) - rank(a.group, a.severity) || b.group.lastMs - a.group.lastMs);
}

export const changeBefore = (group: Group, events: HostEvents, limits: Limits): Lead | null =>
  leadFor(group, events, limits['lead-hours'] * hourMs);

export const afterChange = ({ strand, change }: Lead): Phrase =>
  say`${durationMs(strand.firstMs - change.utcMs)} after ${changeText(change)}`;

function leadSentence(group: Group, lead: Lead): Phrase {
  const { strand, otherCount, mayBeOlder } = lead;
  const name = subjectsOf(strand);
  const who = strand.count === group.count ? ['It'] : name.length > 0 ? say`For ${name} it` : ['A part of it'];
  const others = otherCount > 0 ? say`, and ${counted(otherCount, 'other change')} came shortly before it too` : [];
  const doubt = mayBeOlder ? ' Its log begins after that change, so it may be older.' : '';
  return say`${who} began ${afterChange(lead)}${others}. That is a possible cause, and not proof.${[doubt]}`;
}

export const subjectOf = (group: Group): TextValue => product(group.program ?? `${group.provider}/${group.id}`);

function problemOf(group: Group, severity: Severity, events: HostEvents, lead: Lead | null): FindingDraft {
  const { known, program, parts } = group;
  const [first, last] = [group.firstMs, group.lastMs].map((atMs) => minuteText(events.clock, atMs)) as [
    TextValue,
    TextValue,
  ];
  const subjects = subjectsOf(group);
  const times = group.count === 1 ? ['once'] : counted(group.count, 'time');
  const about = subjects.length === 0 ? [] : program ? say`, in ${subjects}` : say`: ${subjects}`;
  const burst = burstOf(group, events);
  const users = [...new Set(parts.flatMap((part) => part.users))].map(user);
  const { example } = parts.reduce((a, b) => (Number(b.timesMs.at(-1)) > Number(a.timesMs.at(-1)) ? b : a));
  const sentences = [
    known ? say`${eventName(group)}: ${[known.meaning]}` : ['Jumpbench has no explanation of this event.'],
    first.value === last.value ? say`It was at ${first}.` : say`The first was at ${first}, and the last at ${last}.`,
    isNew(group, events) && ['It is new in this log.'],
    burst && say`${count(burst.count)} came within ten minutes from ${minuteText(events.clock, burst.atMs)}.`,
    users.length > 0 && say`It was logged for ${listed(users, 3)}.`,
    lead && leadSentence(group, lead),
    example !== '' && say`The last one says: ${freeText(example)}`,
  ];
  const name = program ? summaryOf(group) : eventName(group);
  return check(program ? crashId : errorId, name, subjectOf(group)).problem(severity, remedyFor(group), {
    brief: times,
    title: known && !program ? say`${summaryOf(group)}${about} (${times})` : say`${summaryOf(group)} ${times}${about}`,
    reason: joined(
      sentences.filter((one) => Array.isArray(one)),
      ' ',
    ),
    jump: jumpToGroup(group, events),
  });
}

function leadNote(group: Group, lead: Lead, events: HostEvents): FindingDraft {
  return check(leadId, 'After a change', subjectOf(group)).note(
    'A lead',
    say`${whatOf(lead.strand)}. It began ${afterChange(lead)}`,
    { reason: leadSentence(group, lead), jump: jumpToGroup(group, events) },
  );
}

const overall = check(errorId, 'Errors');

function allClear({ groups, spans, clock, hasCitrixEvents }: HostEvents): FindingDraft {
  if (spans.length === 0)
    return overall.unknown(
      'There is no event to check for errors',
      'The log is empty, or has nothing from that period.',
      'Take another log, or another period.',
    );
  const errorsIn = (some: Group[]): number => sum(some.filter(isError).map((group) => group.count));
  const noise = errorsIn(groups.filter(({ known }) => known?.weight === 'noise'));
  const rest = errorsIn(groups) - noise;
  const names = spans.flatMap(({ log }) => (log ? product(log.replace(/^Microsoft-Windows-/, '')) : []));
  const where = names.length > 0 ? listed(names, 3) : ['the events'];
  const [from, until] = [
    Math.min(...spans.map(({ fromMs }) => fromMs)),
    Math.max(...spans.map(({ untilMs }) => untilMs)),
  ];
  const basis: Basis = {
    count: spans.length,
    noun: 'log',
    period: [minuteText(clock, from).value, minuteText(clock, until).value],
  };
  const aside = [
    noise > 0 && say`${counted(noise, 'error')} of known noise`,
    rest > 0 && say`${counted(rest, 'error')} not raised here`,
  ];
  const listedOnly = aside.filter((one) => one !== false);
  return overall.ok(
    basis,
    rest > 0 ? 'None recurs' : 'None',
    say`${[rest > 0 ? `No ${hasCitrixEvents ? 'other ' : ''}recurring or harmful error` : noise > 0 ? 'Nothing but known noise' : 'No error']} in ${where}`,
    listedOnly.length > 0 ? { reason: say`The tables list ${listed(listedOnly)}.` } : {},
  );
}

const mostLeadNotes = 3;

export function findingsOf(events: HostEvents, limits: Limits): FindingDraft[] {
  const raised = raisedIn(events, limits).map((one) => ({ ...one, lead: changeBefore(one.group, events, limits) }));
  const problems = raised.map(({ group, severity, lead }) => problemOf(group, severity, events, lead));
  const leads = raised
    .flatMap(({ group, lead }) => (lead ? leadNote(group, lead, events) : []))
    .slice(0, mostLeadNotes);
  const gap = overall.unknown(
    say`${counted(events.unjudgedCount, 'event')} could not be checked for errors`,
    'The file does not give their level, provider or ID, or gives the level in a language that Jumpbench does not know.',
    'Save the log as EVTX or XML.',
  );
  if (events.unjudgedCount > 0) return [...problems, ...leads, gap];
  return problems.length > 0 ? [...problems, ...leads] : [allClear(events)];
}

/** Noise is counted too. Errors and warnings go by their level, whatever Jumpbench makes of them. */
export function readingsOf({ groups }: HostEvents): ReadingDraft[] {
  const parts = groups.flatMap((group) => group.parts).filter(({ level }) => level !== null && level <= 3);
  return [...groupBy(parts, (part) => `${isError(part)} ${eventKey(part)}`).values()].map((own) => {
    const label = product(`${own[0].provider}/${own[0].id}`);
    const [id, noun] = isError(own[0]) ? ['events.errors', 'Errors'] : ['events.warnings', 'Warnings'];
    return exactReading({ id, label, name: say`${[noun]} of ${label}`, role: 'item' }, count(sum(own.map(countOf))));
  });
}
