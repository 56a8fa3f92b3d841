import { groupBy } from '../../core/collections';
import { dayMs, hourMs } from '../../core/evidence/period';
import type { Severity } from '../../core/report/finding';
import { urgency } from '../../core/report/finding';
import { count, durationMs, freeText, host, listed, product, say } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import type { SeriesView, TableView, TimeLine, View } from '../../core/report/view';
import { headings, isEmpty } from '../../core/report/view';
import type { Clock } from '../../formats/text/dates';
import { eventKey, hangKey, isError } from './catalogue';
import { changeText } from './changes';
import type { Limits } from './findings';
import { afterChange, changeBefore, raisedIn } from './findings';
import type { Group, HostEvents } from './groups';
import { eventName, groupsOf, jumpToGroup, minuteText, strandsOf, subjectsOf, summaryOf, whatOf } from './groups';
import { burstOf } from './timing';

export interface Placed {
  /** Null for the origin that the view belongs to. */
  origin: string | null;
  events: HostEvents;
}

type Sighting = Placed & { group: Group; severity: Severity | null };
/** One group on all the hosts that have it. */
type Spread = { all: [Sighting, ...Sighting[]]; whole: Group };

function spreadsOf(hosts: Placed[], limits: Limits): Spread[] {
  const sightings = hosts.flatMap((placed) => {
    const raised = raisedIn(placed.events, limits);
    const rest = placed.events.groups.filter((group) => !raised.some((one) => one.group === group));
    return [...raised, ...rest.sort((a, b) => b.count - a.count).map((group) => ({ group, severity: null }))].map(
      (one) => ({ ...placed, ...one }),
    );
  });
  const spreads = [...groupBy(sightings, ({ group }) => group.key).values()].map((all) => ({
    all,
    whole: groupsOf(all.flatMap(({ group }) => group.parts))[0] as Group,
  }));
  const worst = ({ all }: Spread): number => Math.min(...all.map(({ severity }) => urgency(severity ?? 'note')));
  return spreads.sort((a, b) => worst(a) - worst(b) || b.all.length - a.all.length);
}

const levelNames = ['', 'Critical', 'Error', 'Warning', 'Information'];

function groupTable(title: string, spreads: Spread[], isOfSeveral: boolean): TableView {
  return {
    type: 'table',
    title: [title],
    group: 'events',
    columns: headings(
      'Event',
      'Level',
      'What it means',
      'Count',
      ...(isOfSeveral ? ['Hosts'] : []),
      'First',
      'Last',
      'About',
    ),
    rows: spreads.map(({ all, whole }) => {
      const [{ clock }, subjects] = [all[0].events, subjectsOf(whole)];
      const hosts = listed(
        all.map(({ origin, events }) => host(events.computer ?? origin ?? '')),
        3,
      );
      return [
        eventName(whole),
        [levelNames[whole.level ?? 0] ?? ''],
        whole.known ? summaryOf(whole) : [],
        [count(whole.count)],
        ...(isOfSeveral ? [hosts] : []),
        [minuteText(clock, whole.firstMs)],
        [minuteText(clock, whole.lastMs)],
        subjects.length > 0 ? subjects : [freeText(whole.parts[0].example.slice(0, 160).toWellFormed())],
      ];
    }),
    jumps: spreads.map(({ all: [{ group, events, origin }], all }) => ({
      ...jumpToGroup(group, all.length > 1 ? { ...events, computer: null } : events),
      origin,
    })),
  };
}

function crashTable(spreads: Spread[], clock: Clock): TableView {
  const rows = spreads.filter(({ whole }) => whole.program).flatMap(({ whole }) => strandsOf(whole));
  return {
    type: 'table',
    title: ['Crashes and hangs'],
    group: 'events',
    columns: headings('Program', 'Faulting module', 'Count', 'First', 'Last'),
    rows: rows.map((group) => [
      [product(group.program ?? '')],
      eventKey(group) === hangKey ? ['It stopped responding'] : subjectsOf(group),
      [count(group.count)],
      [minuteText(clock, group.firstMs)],
      [minuteText(clock, group.lastMs)],
    ]),
  };
}

const stepsMs = [60_000, 600_000, hourMs, 6 * hourMs, dayMs, 7 * dayMs];
const [mostSteps, mostLines] = [400, 5];

function chartOf(spreads: Spread[], hosts: Placed[], clock: Clock): SeriesView[] {
  const spans = hosts.flatMap(({ events }) => events.spans);
  const fromMs = Math.min(...spans.map((span) => span.fromMs), ...spreads.map(({ whole }) => whole.firstMs));
  const untilMs = Math.max(...spans.map((span) => span.untilMs), ...spreads.map(({ whole }) => whole.lastMs));
  if (spreads.length === 0) return [];
  const stepMs =
    stepsMs.find((step) => (untilMs - fromMs) / step <= mostSteps) ?? Math.ceil((untilMs - fromMs) / mostSteps);
  const firstStep = Math.floor(fromMs / stepMs);
  const timesMs = Array.from(
    { length: Math.floor(untilMs / stepMs) - firstStep + 1 },
    (_, i) => (firstStep + i) * stepMs,
  );

  function line(label: Phrase, some: Spread[]): TimeLine {
    const values = timesMs.map(() => 0);
    for (const part of some.flatMap(({ whole }) => whole.parts))
      for (const [i, atMs] of part.timesMs.entries())
        (values[Math.floor(atMs / stepMs) - firstStep] as number) += part.counts[i] ?? 0;
    return { label, side: null, timesMs, values, hostCounts: timesMs.map(() => 1), peaks: null };
  }
  const lines = [
    ...spreads
      .slice(0, mostLines)
      .map((one) => line(one.whole.program ? summaryOf(one.whole) : eventName(one.whole), [one])),
    ...(spreads.length > mostLines ? [line(['The others'], spreads.slice(mostLines))] : []),
  ];
  const bursts = spreads.flatMap(({ all, whole }) => burstOf(whole, all[0].events) ?? []);
  const marks = [
    ...(hosts.length === 1 ? hosts.flatMap(({ events }) => events.startsMs) : []).map((atMs) => ({
      atMs,
      label: 'Restart',
    })),
    ...bursts.map(({ atMs }) => ({ atMs, label: 'Burst' })),
  ].map(({ atMs, label }) => ({ atMs: atMs - (atMs % stepMs), label }));
  return [
    {
      type: 'series',
      title: ['Errors over time'],
      isCounts: true,
      stepMs,
      zoneOffsetMs: clock.toWallMs(untilMs) - untilMs,
      panels: [{ title: say`Events in ${durationMs(stepMs)}`, kind: 'count', lines }],
      marks: [...groupBy(marks, ({ atMs }) => atMs)].map(([atMs, own]) => ({
        atMs,
        label: [...new Set(own.map(({ label }) => label))].join(', '),
      })),
    },
  ];
}

const mostInTimeline = 300;

/** Changes and restarts beside the first occurrence of each problem, the newest first. */
function timelineOf(events: HostEvents, limits: Limits): TableView {
  const entries = [
    ...events.changes.map((change) => ({
      atMs: change.utcMs,
      kind: 'Change',
      what: capitalised(changeText(change)),
      lead: [],
      jump: null,
    })),
    ...events.startsMs.map((atMs) => ({ atMs, kind: 'Restart', what: ['Windows started'], lead: [], jump: null })),
  ].sort((a, b) => b.atMs - a.atMs);
  const firsts = raisedIn(events, limits).map(({ group }) => {
    const found = changeBefore(group, events, limits);
    const first = found?.strand ?? group;
    return {
      atMs: first.firstMs,
      kind: 'First error',
      what: whatOf(first),
      lead: found ? afterChange(found) : [],
      jump: jumpToGroup(group, events),
    };
  });
  const shown =
    events.changes.length > 0 ? [...firsts, ...entries.slice(0, mostInTimeline)].sort((a, b) => b.atMs - a.atMs) : [];
  return {
    type: 'table',
    title: ['What changed, and when'],
    group: 'events',
    columns: headings('Time', 'Kind', 'What', 'Lead'),
    rows: shown.map(({ atMs, kind, what, lead }) => [[minuteText(events.clock, atMs)], [kind], what, lead]),
    jumps: shown.map(({ jump }) => jump),
    note: say`A change just before an error is a possible cause, and not proof.${entries.length > mostInTimeline ? say` These are the newest ${count(mostInTimeline)} changes and restarts.` : []}`,
  };
}

const capitalised = ([first = '', ...rest]: Phrase): Phrase => [
  typeof first === 'string' ? first.replace(/^./, (letter) => letter.toUpperCase()) : first,
  ...rest,
];

export function viewsOf(hosts: Placed[], limits: Limits): View[] {
  const [first] = hosts;
  if (!first) return [];
  const spreads = spreadsOf(hosts, limits);
  const isTelling = ({ whole }: Spread): boolean => (whole.known ? whole.known.weight !== 'noise' : isError(whole));
  const telling = spreads.filter(isTelling);
  return [
    ...chartOf(telling, hosts, first.events.clock),
    groupTable('Errors', telling, hosts.length > 1),
    crashTable(spreads, first.events.clock),
    ...(hosts.length === 1 ? [timelineOf(first.events, limits)] : []),
    groupTable(
      'Noise and other warnings',
      spreads.filter((one) => !isTelling(one)),
      hosts.length > 1,
    ),
  ].filter((view) => !isEmpty(view));
}
