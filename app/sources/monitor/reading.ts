// What the reading of a site and that of one user share.

import type { Failure } from '../../core/evidence/failure';
import { explainFailure, FailureError } from '../../core/evidence/failure';
import { dayMs } from '../../core/evidence/period';
import { formatPhrase } from '../../core/report/format';
import { say, time } from '../../core/report/phrase';
import type { CollectorContext } from '../../core/sources/collector';
import type { Clock } from '../../formats/text/dates';
import { wallText } from '../../formats/text/dates';
import type { Monitor } from './client';
import type { MonitorFacts, Part } from './facts';
import { textIn, timeIn } from './rows';

export interface Reading {
  context: CollectorContext<MonitorFacts>;
  monitor: Monitor;
  clock: Clock;
  fromMs: number;
  untilMs: number;
  unread: NonNullable<MonitorFacts['unread']>;
  /** Why nothing more can be asked. */
  ended: Failure | null;
}

/** An entity set that is missing or refused costs only its own part. Anything else ends the reading, and what was read is kept. */
export async function readPart(reading: Reading, what: Part, read: () => Promise<void>): Promise<void> {
  let { ended: failure } = reading;
  try {
    if (!failure) return await read();
  } catch (error) {
    if (!(error instanceof FailureError)) throw error;
    failure = error.failure;
    if (!['monitor-unexpected', 'monitor-refused', 'web-timeout'].includes(failure.cause)) reading.ended = failure;
  }
  reading.unread.push({ what, path: '', reason: formatPhrase(explainFailure(failure).message) });
}

/** Monitor deletes ended sessions after 7 or 90 days by default, and does not say so. A long weekend is no such gap. */
export async function checkRetention(reading: Reading): Promise<void> {
  const { monitor, context, clock, fromMs, untilMs } = reading;
  if (!monitor.model.sets.get('Sessions')?.has('EndDate')) return;
  const [oldest] = await monitor.all(
    'Sessions',
    { fields: ['EndDate'] },
    { $filter: 'EndDate ne null', $orderby: 'EndDate', $top: '1' },
  );
  const oldestMs = timeIn(oldest?.EndDate) ?? 0;
  if (oldestMs - fromMs <= (untilMs - fromMs > 7.1 * dayMs ? 1 : 3) * dayMs) return;
  context.warn(
    say`Monitor has no ended session from before ${time(wallText(clock.toWallMs(oldestMs)).slice(0, 16))}, so the earlier part of the period is not known in full. Without a Premium licence it keeps 7 days.`,
  );
}

/** Gives one copy of each text, of which half a million rows would otherwise each have their own. */
export function textPool(): (text: unknown) => string | null {
  const texts = new Map<unknown, string | null>();
  return (text) => {
    if (!texts.has(text)) texts.set(text, textIn(text));
    return texts.get(text) ?? null;
  };
}
