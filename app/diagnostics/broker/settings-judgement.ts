import { unlessUnread, unreadOf, wasRead } from '../../core/evidence/unread';
import { note, ok, oneReading } from '../../core/judging/basis';
import type { Judgement } from '../../core/judging/diagnostic';
import type { FindingDraft } from '../../core/report/finding';
import { count, counted, durationMs, product, say, term } from '../../core/report/phrase';
import { exactReading } from '../../core/report/reading';
import { problem } from '../../core/report/remedy';
import type { BrokerFacts } from '../../sources/broker/source';
import { remedies } from './remedies';

/** Those of 7.13, which hold where nothing is set. */
const defaults = { requestLimit: 500, timeoutMs: 20_000 };

function cacheFinding({
  cacheEnabled,
  outageEntered,
  outageForced,
}: NonNullable<BrokerFacts['settings']>): FindingDraft & { subject: { value: string } } {
  const common = (state: string, brief: string) => ({
    id: 'local-host-cache',
    check: ['Local Host Cache'],
    subject: term(state),
    brief: [brief],
  });
  if (outageForced)
    return {
      ...common('forced', 'Forced on'),
      ...problem('warning', remedies.outage),
      title: ['Outage mode is forced, so this controller ignores the database'],
    };
  if (outageEntered)
    return {
      ...common('active', 'Brokering'),
      ...problem('critical', remedies.outage),
      title: ['Local Host Cache is brokering, because the database cannot be reached'],
    };
  if (cacheEnabled === 0)
    return {
      ...common('off', 'Off'),
      ...problem('warning', remedies.cache),
      title: ['Local Host Cache is off, so no session starts while the database is down'],
    };
  if (cacheEnabled)
    return { ...common('standby', 'On standby'), ...ok(oneReading), title: ['Local Host Cache is on, and not in use'] };
  return {
    ...common('unknown', 'Not known'),
    outcome: 'unknown',
    title: ['The state of Local Host Cache is not known'],
    reason: ['The registry does not hold it.'],
    nextStep: ['Run (Get-BrokerSite).LocalHostCacheEnabled.'],
  };
}

export function judgeSettings(facts: BrokerFacts): Judgement {
  const { services, processors, settings } = facts;
  const common = { id: 'broker-limits', check: ['Limits'] };
  if (!settings || services.length === 0)
    return {
      readings: [],
      findings: [
        unlessUnread(unreadOf(facts, 'The services'), {
          ...common,
          outcome: 'not-applicable',
          brief: ['No broker'],
          title: ['This is not a controller or a Cloud Connector'],
        }),
      ],
    };
  const [limit, timeout] = [settings.requestLimit ?? defaults.requestLimit, settings.timeoutMs ?? defaults.timeoutMs];
  const cache = cacheFinding(settings);
  // Each problem rests on one value that was read.
  const cacheUnread = cache.outcome === 'problem' ? [] : unreadOf(facts, 'The state of Local Host Cache');
  const confounder = { role: 'confounder' } as const;
  return {
    readings: [
      ...(wasRead(facts, 'The request limits')
        ? [
            exactReading({ id: 'broker.request-limit', name: ['Requests at once'], ...confounder }, count(limit)),
            exactReading({ id: 'broker.timeout', name: ['Request time-out'] }, durationMs(timeout)),
          ]
        : []),
      exactReading({ id: 'broker.processors', name: ['Processors'], ...confounder }, count(processors ?? 0)),
      ...(cacheUnread.length === 0
        ? [
            exactReading(
              { id: 'broker.host-cache', name: ['Local Host Cache'], ...confounder },
              term(cache.subject.value),
            ),
          ]
        : []),
    ],
    findings: [
      unlessUnread(unreadOf(facts, 'The request limits'), {
        ...{ ...common, ...note, brief: say`${count(limit)} at once` },
        title: say`The broker takes ${count(limit)} requests at once on ${counted(processors ?? 0, 'processor')}, and gives each ${durationMs(timeout)}`,
        reason: [
          settings.requestLimit === null || settings.timeoutMs === null
            ? 'Settings that are not in the registry are assumed to have the defaults of version 7.13. '
            : '',
          'A longer time-out in StoreFront or a load balancer gains nothing.',
        ],
      }),
      cacheUnread.length === 0 ? cache : unlessUnread(cacheUnread, { ...cache, subject: term('unknown') }),
      ...services
        .filter(({ isRunning }) => !isRunning)
        .map(
          ({ name }): FindingDraft => ({
            ...{
              id: 'broker-service',
              check: ['Services'],
              subject: product(name),
              brief: ['Stopped'],
              title: say`${product(name)} is not running`,
            },
            ...problem(name === 'CitrixBrokerService' ? 'critical' : 'warning', remedies.service),
          }),
        ),
    ],
  };
}
