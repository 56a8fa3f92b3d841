import { unlessUnread, unreadOf } from '../../core/evidence/unread';
import { check, isProblem, worstTitle } from '../../core/judging/check';
import type { Judgement } from '../../core/judging/diagnostic';
import { defineDiagnostic, together } from '../../core/judging/diagnostic';
import { address, count, counted, say } from '../../core/report/phrase';
import { exactReading } from '../../core/report/reading';
import type { Certificates } from '../../sources/certificates/source';
import certificates from '../../sources/certificates/source';
import rdsLicensing from '../../sources/rds-licensing/source';
import site from '../../sources/site/source';
import { datedIn, endpointsOf, expiryOf, remedies, trustOf } from './certificates';
import { expiryList } from './list';
import { rdsFinding, rdsRemedy } from './rds';

const overall = check('certificate-expiry', 'Certificates');

function judgeHost(facts: Certificates, soonDays: number): Judgement {
  if (!facts.endpoints)
    return {
      readings: [],
      findings: [
        overall.notApplicable('Not Windows', 'Bindings are read only on Windows. Give its https:// address instead'),
      ],
    };
  const unread = unreadOf(facts, 'The bindings', 'The certificate');
  const endpoints = endpointsOf(facts).filter((one) => !unread.some(({ path: at }) => at === one.address));
  const none = overall.notApplicable('None', 'No certificate is bound in HTTP.sys');
  return {
    readings: datedIn(facts).map(({ address: where, days }) =>
      exactReading(
        { id: 'certificate.days-left', label: address(where), name: say`Days left for ${address(where)}` },
        count(days),
      ),
    ),
    findings: [
      ...endpoints.flatMap((one) => [expiryOf(one, facts.now, soonDays), ...trustOf(one)]),
      ...(unread.length > 0 || endpoints.length === 0 ? [unlessUnread(unread, none)] : []),
    ],
  };
}

export default defineDiagnostic({
  id: 'expiry',
  title: 'What expires',
  needs: [certificates, rdsLicensing],
  uses: [site],
  thresholds: {
    'certificate-days': { default: 45, description: 'The days left under which a certificate is to be renewed' },
  },
  remedies: [...Object.values(remedies), rdsRemedy],
  page: true,
  judge: (factsOf, limits) =>
    together([
      ...factsOf(certificates).map((facts) => judgeHost(facts, limits['certificate-days'])),
      { readings: [], findings: factsOf(rdsLicensing).map(rdsFinding), views: [expiryList([factsOf])] },
    ]),
  survey: (origins) => [expiryList(origins.map(({ factsOf }) => factsOf))],
  summarise(findings, readings) {
    const problemCount = findings.filter(isProblem).length;
    if (problemCount > 1)
      return say`${worstTitle(findings)} The check found ${counted(problemCount - 1, 'more problem')}.`;
    const leastDays = Math.min(...readings.map(({ value }) => Number(value)));
    return readings.length > 1 && findings.every(({ outcome }) => outcome === 'ok')
      ? say`The first of ${counted(readings.length, 'certificate')} ends in ${counted(leastDays, 'day')}.`
      : worstTitle(findings);
  },
});
