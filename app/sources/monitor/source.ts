import { z } from 'zod';
import { UsageError } from '../../core/errors';
import { FailureError } from '../../core/evidence/failure';
import { unreadWarnings } from '../../core/evidence/unread';
import { defineCollector } from '../../core/sources/collector';
import { clockIn, parseMoment } from '../../formats/text/dates';
import { logonChoice } from '../event-log/parameters';
import { siteParameters } from '../site/source';
import { connect } from './client';
import type { MonitorFacts } from './facts';
import { monitorFacts } from './facts';
import { readSite } from './read-site';
import { readUser } from './read-user';
import type { Reading } from './reading';
import { checkRetention } from './reading';
import { summarise } from './summary';
import { monitorTable, writeRows } from './table';

const longestMs = 400 * 86_400_000;

export default defineCollector({
  id: 'monitor',
  title: 'Citrix Monitor',
  description:
    'A site’s logons, failures, disconnects and round trips, and what the affected sessions have in common. Given a user, their history.',
  scope: 'site',
  effect: 'reads',
  table: monitorTable,
  parameters: siteParameters.extend(logonChoice.pick({ user: true, since: true }).shape).extend({
    watch: z.coerce
      .number()
      .min(0)
      .max(120)
      .default(0)
      .meta({ description: 'Minutes to wait for the user’s next logon' }),
  }),
  facts: monitorFacts,

  prepare(given, { timeZone }) {
    const fromMs = parseMoment(given.since || '7d', timeZone) ?? 0;
    if (fromMs >= Date.now() || Date.now() - fromMs > longestMs)
      throw new UsageError('For Monitor, since must lie in the last 400 days.');
    if (given.watch > 0 && !given.user) throw new UsageError('The parameter watch goes with user.');
    return { ...given, fromMs, clock: clockIn(timeZone) };
  },

  async collect(context, { user, watch, fromMs, clock, ...settings }) {
    const monitor = await connect(context, settings);
    const reading: Reading = { context, monitor, clock, fromMs, untilMs: Date.now(), unread: [], ended: null };
    await checkRetention(reading);
    if (!monitor.model.sets.get('Connections')?.has('DisconnectDate'))
      reading.unread.push({ what: 'The disconnects', path: '', reason: 'This Monitor does not give their times.' });
    const read = user ? await readUser(reading, user, watch) : await readSite(reading);
    const outages = 'outages' in read ? read.outages : [];
    // Another thread stores the rows while this one looks for causes.
    if (context.keepsRows && read.visits.length + outages.length > 0) writeRows(context.rows(), read.visits, outages);
    context.report('Looking for causes', 1);
    const facts: MonitorFacts = {
      ...{ fromMs: reading.fromMs, untilMs: reading.untilMs, timeZone: clock.zone, unread: reading.unread },
      site: user ? null : summarise(read.visits, outages, clock),
      user: 'history' in read ? read.history : null,
    };
    context.record(facts);
    if (reading.ended) throw new FailureError(reading.ended);
    unreadWarnings(facts).forEach(context.warn);
  },
});
