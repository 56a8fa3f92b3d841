// What a site's machines depend on: controllers, the database, hypervisor connections and licensing.

import { daysBetween, hourMs } from '../../core/evidence/period';
import { unlessUnread, unreadOf } from '../../core/evidence/unread';
import { oneReading } from '../../core/judging/basis';
import { check } from '../../core/judging/check';
import type { FindingDraft } from '../../core/report/finding';
import { counted, durationMs, host, path, product, say } from '../../core/report/phrase';
import type { Controller, Site } from '../../sources/site/facts';
import { remedies } from './remedies';

const orElse = (findings: FindingDraft[], finding: FindingDraft): FindingDraft[] =>
  findings.length > 0 ? findings : [finding];

function controllerFindings(controllers: Controller[], site: Site): FindingDraft[] {
  const down = controllers
    .filter(({ state }) => state !== 'Active')
    .map(({ name, state }) =>
      check('controller-state', 'Controllers', host(name)).problem('critical', remedies.controller, {
        brief: 'Not active',
        title: say`The controller ${host(name)} is not active: its state is ${product(state ?? 'unknown')}`,
      }),
    );
  const active = check('controller-state', 'Controllers').ok(
    { count: controllers.length, noun: 'controller' },
    'Active',
    'Every controller is active',
  );
  const database = check('site-database', 'Database');
  return [
    ...orElse(down, unlessUnread(unreadOf(site, 'The controllers'), active)),
    site.database && site.database !== 'OK'
      ? database.problem('critical', remedies.controller, {
          brief: [product(site.database)],
          title: say`The broker’s database state is ${product(site.database)}`,
        })
      : unlessUnread(
          unreadOf(site, 'The database state'),
          database.ok({ ...oneReading, count: site.database ? 1 : 0 }, 'OK', 'The broker reaches its database'),
        ),
  ];
}

function hypervisorFindings(site: Site): FindingDraft[] {
  const [id, title, hypervisors] = ['hypervisor-connection', 'Hypervisor connections', site.hypervisors ?? []];
  const found = hypervisors
    .filter(({ state }) => state !== 'On')
    .map(({ name, state }) => {
      const one = check(id, title, path(name));
      if (state === null)
        return one.unknown(
          say`The hypervisor connection ${path(name)} could not be checked`,
          'The site gave no state for it.',
          'Test it under Hosting in Studio.',
        );
      return state === 'InMaintenanceMode'
        ? one.note('In maintenance', say`The hypervisor connection ${path(name)} is in maintenance mode`)
        : one.problem('critical', remedies.hypervisor, {
            brief: 'Down',
            title: say`The state of the hypervisor connection ${path(name)} is ${product(state)}`,
            reason: 'The broker cannot start or stop its machines.',
          });
    });
  const all = check(id, title);
  const fine =
    hypervisors.length > 0
      ? all.ok({ count: hypervisors.length, noun: 'connection' }, 'On', 'Every hypervisor connection is on')
      : all.notApplicable('None', 'The site has no hypervisor connection');
  return orElse(found, unlessUnread(unreadOf(site, 'The hypervisor connections'), fine));
}

const grace = check('licence-grace', 'Licensing');

/** A controller that uses the License Activation Service checks nothing out, so only its activation counts. */
function activationOf(
  { name, activation, activationEndsAt, licenceServerState }: Controller,
  now: string | null,
): FindingDraft[] {
  const one = check('licence-state', 'Licensing', host(name));
  const [state, good] = activation ? [activation, 'Activated'] : [licenceServerState ?? 'OK', 'OK'];
  if (state !== good && !(activation && licenceServerState === 'OK' && activation !== 'Expired'))
    return [
      one.problem('critical', remedies.licence, {
        brief: [product(state)],
        title: say`The licensing state of ${host(name)} is ${product(state)}`,
      }),
    ];
  if (activation === 'NotActivated')
    return [
      one.problem('warning', remedies.licence, {
        brief: 'Not activated',
        title: say`${host(name)} is not activated by the License Activation Service`,
        reason: 'Licence files ended on 15 April 2026.',
      }),
    ];
  if (activation && activation !== 'Activated')
    return [
      one.unknown(
        say`The activation of ${host(name)} could not be checked`,
        say`Its state is ${product(activation)}.`,
        'Look at Licensing in Studio.',
      ),
    ];
  const days = daysBetween(now, activationEndsAt);
  return activation === 'Activated' && days < 10
    ? [
        one.problem(days < 3 ? 'critical' : 'warning', remedies.licence, {
          brief: 'Ends soon',
          title: say`The licence activation of ${host(name)} has ${counted(Math.max(0, days), 'day')} left`,
        }),
      ]
    : [];
}

function licenceEnd({ licence, earliest }: Site): FindingDraft[] {
  const days = daysBetween(earliest, licence?.endsAt);
  return days < 90
    ? [
        check('licence-expiry', 'Licensing').problem(days < 30 ? 'critical' : 'warning', remedies.licence, {
          brief: days < 0 ? 'Ended' : 'Ends soon',
          title: days < 0 ? 'The site’s licence has expired' : say`The site’s licence has ${counted(days, 'day')} left`,
        }),
      ]
    : [];
}

function licenceFindings(site: Site): FindingDraft[] {
  const { licence, earliest } = site;
  const controllers = (site.controllers ?? []).filter(({ state }) => state === 'Active');
  const states = controllers.flatMap(({ graceState }) => (graceState && graceState !== 'NotActive' ? graceState : []));
  const isOver = states.some((state) => /Expired/.test(state));
  const left = licence?.graceHoursLeft ? say`, with ${durationMs(hourMs * licence.graceHoursLeft)} left` : [];
  const inGrace = grace.problem('critical', remedies.licence, {
    brief: isOver ? 'Grace is over' : 'In grace',
    title: isOver ? 'The site’s licensing grace period is over' : say`The site is in a licensing grace period${left}`,
    reason: 'After the grace period, the broker starts no new session.',
  });
  const isKnown = licence?.isInGrace === false || controllers.some(({ graceState }) => graceState);
  return orElse(
    [
      ...(licence?.isInGrace || states.length > 0 ? [inGrace] : []),
      ...controllers.flatMap((one) => activationOf(one, earliest)),
      ...licenceEnd(site),
    ],
    unlessUnread(
      unreadOf(site, 'The site'),
      grace.ok(
        { ...oneReading, count: Number(isKnown) },
        'Not in grace',
        'The site is not in a licensing grace period',
      ),
    ),
  );
}

export const serviceFindings = (site: Site): FindingDraft[] => [
  ...(site.controllers ? controllerFindings(site.controllers, site) : []),
  ...(site.hypervisors ? hypervisorFindings(site) : []),
  ...(site.licence ? licenceFindings(site) : []),
];
