// Reads a whole site's period. The small lists come first, and then the sessions from the newest day back.

import { groupBy } from '../../core/collections';
import { FailureError } from '../../core/evidence/failure';
import { dayMs, hourMs } from '../../core/evidence/period';
import type { Shape } from '../../formats/odata/query';
import { timeLiteral } from '../../formats/odata/query';
import type { Row } from './client';
import { unexpected } from './client';
import type { Reading } from './reading';
import { readPart, textPool } from './reading';
import type { Names } from './rows';
import {
  accountIn,
  failureShape,
  failuresIn,
  machineIn,
  machineShape,
  numberIn,
  outageShape,
  outagesIn,
  sessionShape,
  textIn,
  userShape,
  visitsIn,
} from './rows';
import type { Outage, Visit } from './visit';

const mostSessions = 1_000_000;

const between = (field: string, fromMs: number, untilMs: number): string =>
  `${field} ge ${timeLiteral(fromMs)} and ${field} lt ${timeLiteral(untilMs)}`;

async function namesOf({ monitor }: Reading): Promise<Names> {
  async function byId<Value>(set: string, shape: Shape, read: (row: Row) => Value): Promise<Map<unknown, Value>> {
    const values = new Map<unknown, Value>();
    for await (const page of monitor.pages(set, shape)) for (const row of page) values.set(row.Id, read(row));
    return values;
  }
  const [machines, users] = [
    await byId('Machines', machineShape, machineIn),
    await byId('Users', userShape, accountIn),
  ];
  return {
    userOf: ({ UserId }) => users.get(UserId) ?? null,
    machineOf: ({ MachineId }) => machines.get(MachineId) ?? null,
    shared: textPool(),
  };
}

/** Asks for a day at a time. After a time-out it asks for half as much, down to an hour. */
async function inWindows(
  { context, untilMs }: Reading,
  earliestMs: number,
  activity: (share: number) => [string, number],
  read: (fromMs: number, untilMs: number) => Promise<void>,
): Promise<void> {
  for (let [endMs, spanMs] = [untilMs, dayMs]; endMs > earliestMs; ) {
    const startMs = Math.max(earliestMs, endMs - spanMs);
    context.report(...activity((untilMs - endMs) / (untilMs - earliestMs)));
    try {
      await read(startMs, endMs);
      endMs = startMs;
    } catch (error) {
      if (!(error instanceof FailureError && error.failure.cause === 'web-timeout') || spanMs <= hourMs) throw error;
      spanMs /= 2;
    }
  }
}

/** Monitor has a sample every few minutes of every session, and keeps them for 7 days. So it is asked for the means. */
async function addRoundTrips(reading: Reading, firstVisits: Map<unknown, Visit | undefined>): Promise<void> {
  const { monitor, fromMs, untilMs } = reading;
  if (!monitor.model.sets.get('SessionMetrics')?.has('IcaRttMS')) return;
  const activity = (share: number): [string, number] => ['Round-trip times', 0.8 + 0.2 * share];
  await inWindows(reading, Math.max(fromMs, untilMs - 7 * dayMs), activity, async (startMs, endMs) => {
    const $apply = `filter(${between('CollectedDate', startMs, endMs)} and IcaRttMS gt 0)/groupby((SessionId),aggregate(IcaRttMS with average as MeanMs))`;
    for await (const page of monitor.pages('SessionMetrics', { fields: [] }, { $apply }))
      for (const { SessionId, MeanMs } of page) {
        // Of a session that spans several days, that on which it began counts.
        const visit = firstVisits.get(SessionId);
        if (visit) visit.roundTripMs = numberIn(Number(MeanMs ?? Number.NaN));
      }
  });
}

export async function readSite(reading: Reading): Promise<{ visits: Visit[]; outages: Outage[] }> {
  const { context, monitor, fromMs, untilMs } = reading;
  context.report('Machines and users', 0);
  const names = await namesOf(reading);
  let [failures, outages]: [Visit[], Outage[]] = [[], []];
  await readPart(reading, 'The connection failures', async () => {
    failures = failuresIn(
      await monitor.all('ConnectionFailureLogs', failureShape, { $filter: between('FailureDate', fromMs, untilMs) }),
      names,
    );
  });
  await readPart(reading, 'The machine failures', async () => {
    if (!monitor.model.sets.get('MachineFailureLogs')?.has('FailureEndDate')) return;
    outages = outagesIn(
      await monitor.all('MachineFailureLogs', outageShape, {
        $filter: `FailureEndDate eq null or FailureEndDate ge ${timeLiteral(fromMs)}`,
      }),
      names,
    );
  });

  const failuresOf = groupBy(failures, ({ session }) => session);
  const firstVisits = new Map<unknown, Visit | undefined>();
  const visits: Visit[] = [];
  let wholeFromMs = untilMs;
  let share = 0;
  function activity(now = share): [string, number] {
    share = now;
    return [`${firstVisits.size.toLocaleString('en-US')} sessions`, 0.1 + 0.7 * share];
  }
  async function readSessions($filter: string): Promise<void> {
    for await (const page of monitor.pages('Sessions', sessionShape, { $filter })) {
      if (firstVisits.size > mostSessions)
        throw unexpected('the period has over a million sessions. Choose a shorter one');
      // A window that is asked for again gives some of its sessions a second time.
      for (const session of page.filter(({ SessionKey }) => !firstVisits.has(SessionKey))) {
        const own = visitsIn(session, failuresOf.get(textIn(session.SessionKey) ?? '') ?? [], names).filter(
          ({ atMs }) => atMs >= fromMs,
        );
        firstVisits.set(session.SessionKey, own[0]);
        visits.push(...own);
      }
      context.report(...activity());
    }
  }
  await readPart(reading, 'The sessions', async () => {
    await inWindows(reading, fromMs, activity, async (startMs, endMs) => {
      await readSessions(between('StartDate', startMs, endMs));
      wholeFromMs = startMs;
    });
    // A desktop's session can last for weeks, and be reconnected to every day.
    await readSessions(
      `StartDate lt ${timeLiteral(fromMs)} and (EndDate eq null or EndDate ge ${timeLiteral(fromMs)})`,
    );
  });
  await readPart(reading, 'The round-trip times', () => addRoundTrips(reading, firstVisits));

  // Failures from a time whose sessions were not read would pass for a day on which everything failed.
  if (wholeFromMs < untilMs) reading.fromMs = wholeFromMs;
  const all = visits.concat(failures.filter(({ atMs }) => atMs >= reading.fromMs));
  return { visits: all.sort((a, b) => a.atMs - b.atMs), outages };
}
