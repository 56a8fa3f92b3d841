import { unlessUnread, unreadOf, wasRead, whyUnread } from '../../core/evidence/unread';
import { check, isProblem } from '../../core/judging/check';
import type { FactsOf, Judgement } from '../../core/judging/diagnostic';
import type { FindingDraft } from '../../core/report/finding';
import { counted, durationMs, freeText, host, product, say, term } from '../../core/report/phrase';
import { exactReading } from '../../core/report/reading';
import { type CitrixLog, citrixLogs, logBasis, unreadLog } from '../../digests/citrix-logs';
import citrixEvents from '../../sources/citrix-events/source';
import { citrixServices } from '../../sources/event-log/citrix-events';
import { partialLogs } from '../../sources/logons/partial-logs';
import vda from '../../sources/vda/source';
import { judgeControllers } from './controller-checks';
import {
  attemptOf,
  eventViews,
  flapsIn,
  loggedCause,
  meaningOf,
  type Registration,
  registrationOf,
  timeOf,
} from './events';
import { grounded } from './grounds';
import { machineChecks } from './machine-checks';
import { remedies } from './remedies';

export const stateId = 'vda-unregistered';

function stateFinding(
  log: CitrixLog,
  { state, since, failures: [first] = [] }: Registration,
  cause: FindingDraft | undefined,
): FindingDraft {
  const [name, when] = [host(log.computer), timeOf(since, log.timeZone)];
  const one = check(stateId, 'Registration', name);
  const flaps = flapsIn(log);
  if (state === 'registered' && flaps.length > 0)
    return one.problem('warning', remedies.log, {
      brief: 'Unsteady',
      title: say`${name} keeps losing its registration: it registered again ${counted(flaps.length, 'time')} in an hour`,
      reason: say`The last was at ${timeOf(flaps.at(-1) ?? since, log.timeZone)}.`,
    });
  if (state === 'registered') return one.ok(logBasis(log), 'Registered', say`${name} registered at ${when}`);
  if (state === 'undecided')
    return one.unknown(
      say`${name} was ${attemptOf(since)} at ${when}`,
      'The log does not say how that ended.',
      'Read it again in two minutes.',
    );
  const sign =
    state === 'silent'
      ? say`Its service started at ${when}, and has logged nothing since`
      : say`At ${when} it logged ${meaningOf(since)}`;
  const failedMs = first ? log.untilMs - first.utcMs : 0;
  const remedy = Object.values(remedies).find(({ id }) => cause?.outcome === 'problem' && id === cause.remedy.id);
  return one.problem('critical', remedy ?? remedies.log, {
    brief: state === 'silent' ? 'Starting, then silence' : 'Not registered',
    title: say`${name} is not registered${failedMs >= 60_000 ? say`, and has been failing for ${durationMs(failedMs)}` : []}. ${cause?.title ?? sign}`,
    reason: cause && say`${sign}.`,
  });
}

/** `cause` is the first of the worst problems, since the checks run from the VDA outwards. */
export function judgeVda(factsOf: FactsOf, mostSkewMs: number): Judgement & { cause?: FindingDraft } {
  const [facts] = factsOf(vda);
  const [log] = citrixLogs(factsOf);
  const events = log?.events.filter(({ service }) => service === 'vda') ?? [];
  const registration = log && registrationOf(events, log.untilMs);
  const machine = facts?.machine;
  const isStopped = machine?.services.some(({ name, isRunning }) => name === 'BrokerAgent' && !isRunning);
  const isRegistered = registration?.state === 'registered' && !isStopped;
  const unnamed = check(stateId, 'Registration');
  if (facts && !machine && facts.lists.given === '' && !registration)
    return {
      readings: [],
      findings: [
        unlessUnread(unreadOf(facts, 'The VDA service'), unnamed.notApplicable('No VDA', 'This is not a Windows VDA')),
      ],
    };

  const controllers = facts && judgeControllers(facts, isRegistered, mostSkewMs);
  const unseen = check('vda-installation', 'Installation').unknown(
    'The VDA’s own settings could not be checked',
    'The log has its service’s events, but the probe did not find that service.',
    'Check that the Citrix Desktop Service is still installed.',
  );
  const probed = [
    ...(facts && !machine && registration ? [unseen] : []),
    ...(facts && machine ? machineChecks(machine, facts.port, isRegistered).map((one) => grounded(one, facts)) : []),
    ...(controllers?.findings ?? []),
  ];
  const critical = probed.find((one) => one.outcome === 'problem' && one.severity === 'critical');
  const logged = !critical && !isStopped && registration ? loggedCause(registration) : undefined;
  const checks = [...(logged ? [logged] : []), ...probed];
  const cause = critical ?? checks.find(isProblem);

  function state(): FindingDraft[] {
    if (isStopped) {
      const name = host(log?.computer ?? machine?.inside?.lookup.name ?? 'The VDA');
      const title = say`${name} is not registered. Its Citrix Desktop Service is stopped`;
      return [
        check(stateId, 'Registration', name).problem('critical', remedies.service, { brief: 'Not registered', title }),
      ];
    }
    if (log && registration) return [stateFinding(log, registration, cause)];
    const unread = unreadLog(factsOf);
    const gaps = partialLogs(factsOf(citrixEvents), [citrixServices.vda.channel]);
    const reason = unread
      ? say`Its log could not be read: ${freeText(unread)}`
      : gaps.length > 0
        ? whyUnread(gaps)
        : 'It logged nothing about registration in the period.';
    return machine || events.length > 0
      ? [
          unnamed.unknown(
            'Whether the VDA is registered is not known',
            reason,
            'Look in Studio, or give the parameter since a longer time.',
          ),
        ]
      : [];
  }

  return {
    cause,
    readings: [
      ...(registration
        ? [exactReading({ id: 'vda.state', name: ['Registration'] }, term(isStopped ? 'stopped' : registration.state))]
        : []),
      ...(machine && (machine.version || wasRead(facts, 'The VDA version'))
        ? [exactReading({ id: 'vda.version', name: ['VDA version'], role: 'confounder' }, product(machine.version))]
        : []),
      ...(controllers?.readings ?? []),
    ],
    findings: [...state(), ...checks],
    views: [
      ...(log && events.length > 0 ? eventViews(events, log.untilMs, log.timeZone) : []),
      ...(controllers?.views ?? []),
    ],
  };
}
