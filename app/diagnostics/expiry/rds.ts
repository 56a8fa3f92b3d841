import { unlessUnread, unreadOf } from '../../core/evidence/unread';
import { check } from '../../core/judging/check';
import type { FindingDraft } from '../../core/report/finding';
import { counted, host, listed, product, say } from '../../core/report/phrase';
import { advice } from '../../core/report/remedy';
import type { RdsLicensing } from '../../sources/rds-licensing/source';

export const rdsRemedy = advice(
  'set-rds-licensing',
  'Give the session hosts a licence server and a mode',
  'Set both in Group Policy, under Remote Desktop Session Host, Licensing. RD Licensing Diagnoser on the host shows whether it gets licences.',
  'The licences must be for this version of Windows Server or a later one. A pooled machine has its image’s grace period.',
);

const one = check('rds-licensing', 'RDS licensing');

/** A grace period of 0 days is normal on a host that has long been licensed, so it counts only without a server. */
export function rdsFinding(facts: RdsLicensing): FindingDraft {
  if (!facts.sessionHost)
    return unlessUnread(
      unreadOf(facts, 'The session host settings'),
      one.notApplicable('No session host', 'It is not a Remote Desktop Session Host, so it needs no RDS licence'),
    );
  const { mode, servers, graceDays, hasLoggedEnd } = facts.sessionHost;
  const name = host(facts.sessionHost.name);
  if (hasLoggedEnd)
    return one.problem('critical', rdsRemedy, {
      brief: 'Grace is over',
      title: say`The RDS grace period of ${name} is over, and it has no licensing mode`,
      reason: 'It logged event 1069 within the last day.',
    });
  if (servers.length > 0)
    return unlessUnread(
      unreadOf(facts, 'The licensing events'),
      one.ok(
        { count: servers.length, noun: 'licence server' },
        'Set',
        say`${name} asks ${listed(servers.map(host))} for RDS licences`,
        {
          reason: say`Its mode is ${product(mode)}. Whether the server has licences left is not checked.`,
        },
      ),
    );
  if (graceDays === null)
    return one.unknown(
      say`The RDS licensing of ${name} could not be checked`,
      'No licence server is configured, and its grace period could not be read.',
      'Run RD Licensing Diagnoser there.',
    );
  return unlessUnread(
    unreadOf(facts, 'The licence servers'),
    one.problem(graceDays < 10 ? 'critical' : 'warning', rdsRemedy, {
      brief: 'No server',
      title: say`${name} has no RDS licence server, and its grace period ${graceDays > 0 ? say`ends in ${counted(graceDays, 'day')}` : ['is over']}`,
      reason: 'After the grace period, users cannot start a session there.',
    }),
  );
}
