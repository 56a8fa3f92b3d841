import { uniqueBy } from '../../core/collections';
import { daysBetween } from '../../core/evidence/period';
import { check } from '../../core/judging/check';
import type { FindingDraft } from '../../core/report/finding';
import { address, counted, listed, path, product, say, time } from '../../core/report/phrase';
import { advice } from '../../core/report/remedy';
import type { Certificates, Endpoint } from '../../sources/certificates/source';

export const remedies = {
  renew: advice(
    'renew-certificate',
    'Renew the certificate, and bind the new one',
    'Ask for one with the same names, and install it with its intermediate certificates.',
    'Installing is not enough: bind it on each server and on the load balancer, and then run this probe again.',
  ),
  trust: advice(
    'mend-certificate-chain',
    'Serve a certificate that clients can trust',
    'It must carry the name that users type, and the server must send every intermediate certificate. On a gateway, link them.',
    'If your own CA issued it, its root must be on the clients, and on StoreFront for a controller’s.',
  ),
};

type Certificate = Endpoint['chain'][number];

const daysLeft = ({ endsAt }: Certificate, now: string): number => daysBetween(now, endsAt);

/** A root that is sent along does not count, since clients use their own copy. Nor does one that has ended in a chain that is trusted without it. */
const firstToEnd = ({ chain, served }: Endpoint, now: string): Certificate | undefined =>
  chain
    .filter(
      (one, i) => i === 0 || (one.subject !== one.issuer && !(served?.distrust === null && daysLeft(one, now) < 0)),
    )
    .sort((a, b) => Date.parse(a.endsAt) - Date.parse(b.endsAt))[0];

const criticalDays = 14;

export function expiryOf(endpoint: Endpoint, now: string, soonDays: number): FindingDraft {
  const where = address(endpoint.address);
  const one = check('certificate-expiry', say`End of ${where}`, where);
  const first = firstToEnd(endpoint, now);
  if (!first)
    return one.problem('critical', remedies.renew, {
      brief: 'Missing',
      title: say`The certificate that is bound to ${where} is not in the store`,
    });
  const days = daysLeft(first, now);
  if (Number.isNaN(days))
    return one.unknown(
      say`The end of ${where}’s certificate could not be checked`,
      'Its date could not be read.',
      'Look at it on the host.',
    );
  const what =
    first === endpoint.chain[0]
      ? say`The certificate of ${where}`
      : say`The intermediate certificate ${path(first.subject)} of ${where}`;
  const [date, brief] = [time(first.endsAt.slice(0, 10)), days < 0 ? ['Ended'] : say`${counted(days, 'day')} left`];
  if (Date.parse(first.startsAt) > Date.parse(now))
    return one.problem('critical', remedies.renew, {
      brief: 'Too early',
      title: say`${what} is not valid before ${time(first.startsAt.slice(0, 10))}`,
    });
  const title = days < 0 ? say`${what} ended on ${date}` : say`${what} ends in ${counted(days, 'day')}, on ${date}`;
  return days < soonDays
    ? one.problem(days < criticalDays ? 'critical' : 'warning', remedies.renew, { brief, title })
    : one.ok({ count: endpoint.chain.length, noun: 'certificate' }, brief, title);
}

const lacksIssuer =
  'The server does not send its issuer’s certificate, and this machine does not trust the issuer. Windows may fetch a missing intermediate certificate, but other clients do not.';
const distrustWords: Record<string, string> = {
  DEPTH_ZERO_SELF_SIGNED_CERT: 'It is self-signed.',
  SELF_SIGNED_CERT_IN_CHAIN: 'Its root is not trusted on this machine.',
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: lacksIssuer,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: 'Its chain does not lead to a root that is trusted on this machine.',
};

export function trustOf({ address: name, served, names, chain }: Endpoint): FindingDraft[] {
  if (!served) return [];
  const [where, { fitsName, distrust }] = [address(name), served];
  const one = check('certificate-trust', say`Trust in ${where}`, where);
  const given = names.length > 0 ? names : chain.slice(0, 1).map(({ subject }) => subject);
  if (!fitsName)
    return [
      one.problem('critical', remedies.trust, {
        brief: 'Wrong name',
        title: say`The certificate of ${where} is for another name`,
        reason: say`It is for ${listed(given.map(path))}.`,
      }),
    ];
  if (distrust === null)
    return [
      one.ok(
        { count: chain.length, noun: 'certificate' },
        'Trusted',
        say`This machine trusts the certificate of ${where}`,
      ),
    ];
  if (distrust === 'NO_SYSTEM_ROOTS')
    return [
      one.unknown(
        say`The chain of ${where} could not be checked`,
        'This version of Node cannot read Windows’ trusted roots.',
        'Use the window, or Node 22.15 or later.',
      ),
    ];
  // OpenSSL gives only its last complaint, so a date can hide any other.
  if (/EXPIRED|NOT_YET_VALID/.test(distrust))
    return [
      one.unknown(
        say`The chain of ${where} could not be checked`,
        'A certificate in it is outside its dates.',
        'Run this again once that is renewed.',
      ),
    ];
  const why = distrustWords[distrust];
  return [
    one.problem('critical', remedies.trust, {
      brief: 'Not trusted',
      title: say`The certificate of ${where} is not trusted`,
      reason: why ?? say`The check ended with ${product(distrust)}.`,
    }),
  ];
}

/** A port is often bound twice, for IPv4 and IPv6. */
export const endpointsOf = ({ endpoints }: Certificates) => uniqueBy(endpoints ?? [], (one) => JSON.stringify(one));

export const datedIn = (facts: Certificates) =>
  endpointsOf(facts).flatMap((endpoint) => {
    const first = firstToEnd(endpoint, facts.now);
    const days = first ? daysLeft(first, facts.now) : Number.NaN;
    return first && !Number.isNaN(days) ? { ...endpoint, first, days } : [];
  });
