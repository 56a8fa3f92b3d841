import { withPort } from '../../core/evidence/host-address';
import { type Jump, jumpTo } from '../../core/evidence/table';
import { ok } from '../../core/judging/basis';
import { check } from '../../core/judging/check';
import type { Judgement } from '../../core/judging/diagnostic';
import type { Conclusion, FindingDraft } from '../../core/report/finding';
import { address, count, counted, durationMs, host, identifier, listed, say } from '../../core/report/phrase';
import { exactReading, type ReadingDraft } from '../../core/report/reading';
import type { Phrase, TextValue } from '../../core/report/value';
import { headings, type Span, type TableView, type TimelineView } from '../../core/report/view';
import type { Attempt, PacketFacts, Server } from '../../sources/packets/facts';
import { correctPath, findCaller, findingId, remedyCall } from './remedies';

const [smbPort, netbiosPort] = [445, 139];
const filePorts = [smbPort, netbiosPort];
const [mostDrawn, mostAttemptsDrawn] = [6, 5];

const waitMs = ({ firstMs, lastMs }: Attempt): number => Math.round(1000 * (lastMs - firstMs)) / 1000;
const endpointOf = (server: Server): TextValue => address(withPort(server.address, server.port));
const nameOf = (server: Server): Phrase =>
  server.name ? say`${host(server.name)} (${endpointOf(server)})` : [endpointOf(server)];

const jumpOver = (server: Server, { firstMs, lastMs }: Attempt): Jump =>
  jumpTo({ dst: address(server.address), dst_port: identifier(server.port) }, [firstMs, lastMs]);

function deadFinding(server: Server, { oneSided }: PacketFacts): FindingDraft {
  const isFileServer = filePorts.includes(server.port);
  const caveat = oneSided ? ' This capture holds no replies at all, so a refusal would look the same.' : '';
  const others = (server.answersOn ?? []).filter((port) => port !== server.port);
  const alive = others.length > 0 ? say` The machine is up: it answers on port ${listed(others.map(identifier))}.` : [];
  const extent =
    server.lostMs > 0
      ? say`was tried for ${durationMs(server.lostMs)}`
      : say`was tried ${counted(server.synCount, 'time')} in ${durationMs(waitMs(server))}`;
  return {
    id: findingId,
    subject: endpointOf(server),
    check: [endpointOf(server)],
    outcome: 'problem',
    severity: isFileServer ? 'critical' : 'warning',
    brief: [durationMs(server.lostMs || waitMs(server))],
    title: say`${nameOf(server)} never answered, and ${extent}`,
    reason: say`${counted(server.synCount, 'SYN')} from ${counted(server.clientCount, 'client')} got no answer and no refusal. The time runs from the first to the last without long pauses, and the wait for the last adds more.${alive}${[caveat]}`,
    remedy: remedyCall(isFileServer ? correctPath : findCaller),
    jump: jumpOver(server, server),
    costMs: server.lostMs,
  };
}

/** Windows tries both ports at once, and goes on with the one that answers. */
const isSpare = ({ port, answersOn }: Server): boolean => port === netbiosPort && answersOn?.includes(smbPort) === true;

const spareFinding = (server: Server): FindingDraft =>
  check(findingId, [endpointOf(server)], endpointOf(server)).note(
    'Only 139',
    say`${address(server.address)} answers on port 445, and only 139 is silent`,
    { reason: 'Windows tries both at once, so nothing waits for it.', jump: jumpOver(server, server) },
  );

/** Many programs drop a spare connection, so of one brief try only a file server's is worth a doubt. */
function briefFindings(servers: Server[]): FindingDraft[] {
  return servers
    .filter(({ port }) => filePorts.includes(port))
    .map((server) =>
      check(findingId, [endpointOf(server)], endpointOf(server)).unknown(
        say`${nameOf(server)} did not answer, and was tried too briefly to judge`,
        'The capture may have ended first, or missed the answer.',
        'Capture for longer, or run the probe user-paths.',
      ),
    );
}

function calmVerdict({ frameCount, attemptCount, answeredCount }: PacketFacts, silentCount: number): Conclusion {
  if (attemptCount > 0) {
    return {
      ...ok({ count: attemptCount, noun: 'connection' }),
      brief: ['None'],
      title: say`No unreachable server was found: ${count(answeredCount)} of ${counted(attemptCount, 'connection')} succeeded`,
      reason: say`Late answers and refusals come from servers that are alive.${silentCount > 0 ? say` Of those that never answered, ${count(silentCount)} were tried only briefly, or in parallel with another port.` : []}`,
    };
  }
  return {
    outcome: 'not-applicable',
    brief: ['No connections'],
    title: say`No TCP connection starts in this capture of ${counted(frameCount, 'frame')}`,
    nextStep: ['Start the capture before the logon, and let it run until the desktop shows.'],
  };
}

function waitReading(server: Server): ReadingDraft {
  const label = endpointOf(server);
  const naming = { id: 'unreachable-server.wait', label, name: say`Waiting for ${label}`, role: 'cost' } as const;
  return { ...exactReading(naming, durationMs(waitMs(server) / 1000)), unit: 's' };
}

function timeline(dead: Server[]): TimelineView {
  const span = (server: Server, attempt: Attempt, label: Phrase, series: string): Span => ({
    label,
    startMs: attempt.firstMs,
    durationMs: waitMs(attempt),
    series,
    notes: [counted(attempt.synCount, 'SYN')],
    jump: jumpOver(server, attempt),
  });
  return {
    type: 'timeline',
    title: ['Time lost, from the start of the capture'],
    series: ['Server', 'One connection'],
    fromZero: true,
    spans: dead
      .slice(0, mostDrawn)
      .flatMap((server) => [
        span(server, server, nameOf(server), 'Server'),
        ...(server.attempts.length > 1 ? server.attempts.slice(0, mostAttemptsDrawn) : []).map((attempt, i) =>
          span(server, attempt, say`Connection ${count(i + 1)}`, 'One connection'),
        ),
      ]),
  };
}

function serverTable(servers: Server[]): TableView {
  const states = { silent: 'Never answered', late: 'Answered late', refused: 'Refused' };
  return {
    type: 'table',
    title: ['Connections that were delayed, refused or unanswered'],
    columns: headings('Server', 'Name', 'Outcome', 'SYNs', 'First at', 'First to last'),
    rows: servers.map((server) => [
      [endpointOf(server)],
      server.name ? [host(server.name)] : [],
      [states[server.state]],
      [count(server.synCount)],
      [durationMs(server.firstMs)],
      [durationMs(waitMs(server))],
    ]),
    jumps: servers.map((server) => jumpOver(server, server)),
  };
}

export function judgeCapture(facts: PacketFacts, leastWaitMs: number): Required<Judgement> {
  const silent = facts.servers.filter(({ state }) => state === 'silent');
  const needed = silent.filter((server) => !isSpare(server));
  const dead = needed.filter((server) => waitMs(server) >= leastWaitMs);
  const doubts = briefFindings(needed.filter((server) => !dead.includes(server)));
  return {
    readings: [
      ...dead.map(waitReading),
      exactReading({ id: 'capture.frames', name: ['Frames'] }, count(facts.frameCount)),
    ],
    findings: [
      ...dead.map((server) => deadFinding(server, facts)),
      ...doubts,
      ...(dead.length + doubts.length > 0
        ? []
        : [{ id: findingId, check: ['Unanswered connections'], ...calmVerdict(facts, silent.length) }]),
      ...silent.filter(isSpare).map(spareFinding),
    ],
    views: [timeline(dead), serverTable(facts.servers)],
  };
}
