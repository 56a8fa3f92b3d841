import { isProblem, worstTitle } from '../../core/judging/check';
import { defineDiagnostic, together } from '../../core/judging/diagnostic';
import { byUrgency, isGap } from '../../core/report/finding';
import { counted, say } from '../../core/report/phrase';
import { sum } from '../../core/statistics/summary';
import { slowLogonThreshold } from '../../digests/slow-logon';
import monitor from '../../sources/monitor/source';
import site from '../../sources/site/source';
import { causeRemedies, remedies } from './remedies';
import { judgeSite } from './site';
import { judgeUser, userCheckId } from './user';
import { slowId } from './user-logons';
import { sentences } from './words';

export default defineDiagnostic({
  id: 'monitor',
  title: 'Monitor',
  needs: [monitor],
  uses: [site],
  thresholds: {
    ...slowLogonThreshold,
    'high-round-trip': { default: 200, description: 'The usual round trip, in ms, from which a session lags' },
  },
  remedies: [remedies, causeRemedies].flatMap(Object.values),
  page: true,

  judge: (factsOf, limits) =>
    together(
      factsOf(monitor).flatMap((facts) => [
        ...(facts.user ? [judgeUser(facts.user, facts, limits)] : []),
        ...(facts.site ? [judgeSite(facts.site, facts, limits, factsOf(site)[0]?.changes ?? null)] : []),
      ]),
    ),

  summarise(findings, readings) {
    const [worst, ...others] = findings.filter(isProblem).sort(byUrgency);
    if (worst) {
      // A factor says where it fails, and not why.
      const why =
        worst.remedy?.id === causeRemedies.failure.id
          ? others.find(({ id }) => id === 'connection-failure')
          : undefined;
      const otherCount = others.filter((one) => one !== why && (one.id !== slowId || worst.id !== slowId)).length;
      // Whether it is the user, the machine or everyone is the answer that the admin came for.
      const blame = worst.id === slowId && worst.subject && worst.reason ? worst.reason : [];
      return sentences(
        say`${worst.title}.`,
        why ? say`${why.title}.` : blame,
        otherCount > 0 ? say`Monitor shows ${counted(otherCount, 'more problem')}.` : [],
      );
    }
    const untimed = findings.find((one) => one.id === slowId && isGap(one) && one.followUps);
    if (untimed) return say`${untimed.title}.`;
    const seen = findings.find((one) => one.id === userCheckId && !isGap(one))?.title;
    const logonCount = sum(readings.filter(({ id }) => id === 'monitor.logons').map(({ value }) => Number(value)));
    return seen || logonCount > 0
      ? say`No problem was found in ${seen ?? counted(logonCount, 'logon')}.`
      : worstTitle(findings);
  },
});
