import { jumpTo } from '../../core/evidence/table';
import { defineDiagnostic, type Judgement, together } from '../../core/judging/diagnostic';
import { byUrgency, type FindingDraft } from '../../core/report/finding';
import { address, counted, durationMs, host, identifier, path, product, say } from '../../core/report/phrase';
import packets from '../../sources/packets/source';
import userPaths from '../../sources/user-paths/source';
import { judgeCapture } from './capture-judgement';
import type { RemoteWait } from './digest';
import { remoteWaits } from './digest';
import { judgePaths } from './probe-judgement';
import { checkShare, correctPath, findCaller, findingId, remedyCall } from './remedies';

/** A trace in which no share was slow says nothing here. */
function judgeTrace(waits: RemoteWait[], leastWaitMs: number): Judgement {
  const findings = waits
    .filter(({ failedCalls, longestMs }) => failedCalls > 0 || Number(longestMs) >= 2 * leastWaitMs)
    .map((wait): FindingDraft => {
      const hasFailed = wait.failedCalls > 0;
      const lost = wait.longestMs === null ? [] : say`, and held calls up for ${durationMs(wait.totalMs)}`;
      return {
        id: hasFailed ? findingId : 'slow-share',
        subject: address(`${wait.server}:445`),
        check: [host(wait.server)],
        outcome: 'problem',
        severity: hasFailed && wait.totalMs >= leastWaitMs ? 'critical' : 'warning',
        brief: [hasFailed ? 'Not reached' : 'Slow'],
        title: say`${host(wait.server)} ${[hasFailed ? 'could not be reached' : 'was slow']}${lost}`,
        reason: say`This is over ${counted(wait.calls, 'call')}. The worst was on ${path(wait.path)}, and ended in ${product(wait.result ?? 'no result')}.`,
        remedy: remedyCall(hasFailed ? correctPath : checkShare),
        jump: jumpTo({ seq: identifier(wait.seq) }),
        costMs: wait.totalMs,
      };
    });
  return { readings: [], findings };
}

export default defineDiagnostic({
  id: 'unreachable-server',
  title: 'Unreachable servers',
  needs: [userPaths, packets, remoteWaits],
  thresholds: {
    'server-wait': {
      default: 500,
      description: 'The time, in ms, for which a server must go without answering to count as unreachable',
    },
  },
  remedies: [correctPath, findCaller, checkShare],
  page: true,

  judge: (factsOf, { 'server-wait': leastWaitMs }) =>
    together([
      ...factsOf(userPaths).map(judgePaths),
      ...factsOf(packets).map((facts) => judgeCapture(facts, leastWaitMs)),
      ...factsOf(remoteWaits).map((waits) => judgeTrace(waits, leastWaitMs)),
    ]),

  summarise(findings, readings) {
    const [lead] = findings.toSorted(byUrgency);
    const servers = new Set(readings.filter(({ id }) => id === 'server.state').map(({ label }) => label?.value));
    return findings.every(({ outcome }) => outcome === 'ok') && servers.size > 1
      ? say`All ${counted(servers.size, 'file server')} answer.`
      : say`${lead?.title ?? []}.`;
  },
});
