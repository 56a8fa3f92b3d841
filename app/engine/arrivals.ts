// Reads and judges each host of a fleet as it finishes, so that its result shows before the last one's is in.

import type { HostEvidence } from '../core/evidence/evidence';
import { isProblem } from '../core/judging/check';
import { byUrgency } from '../core/report/finding';
import { formatPhrase } from '../core/report/format';
import { counted, say } from '../core/report/phrase';
import type { Report } from '../core/report/report';
import { snapshotOf } from './judging';
import type { HostProgress } from './progress';
import { withCarriedFiles } from './reading/carried-files';
import type { GatherOptions } from './reading/gathering';
import { createTurns } from './turns';

function gistOf({ findings, verdict }: Report): string {
  const problems = findings.filter(isProblem).sort(byUrgency);
  if (problems[0]) return formatPhrase(say`Done, with ${counted(problems.length, 'problem')}: ${problems[0].title}`);
  return verdict === 'clear' ? 'Done, with no problem of its own' : 'Done, but not everything could be checked';
}

const keyOf = ({ origin: { name, side } }: HostEvidence): string => `${side} ${name}`;

export function watchArrivals(
  options: GatherOptions & { thresholds: Record<string, number> },
  onProgress: (progress: HostProgress) => void,
) {
  const arrivals = new Map<string, Promise<HostEvidence>>();
  const { inTurn } = createTurns();

  async function receive(one: HostEvidence): Promise<HostEvidence> {
    const { name, side } = one.origin;
    const read = await withCarriedFiles(one, options);
    if (options.signal.aborted) return read;
    const alone = { ...read, origin: { ...read.origin, side: null } };
    const { report } = await snapshotOf([alone], { parameters: {}, thresholds: options.thresholds });
    onProgress({ host: name, side, state: 'done', activity: gistOf(report), share: 1, verdict: report.verdict });
    return read;
  }

  return {
    add(one: HostEvidence): void {
      const arrival = inTurn(() => receive(one));
      // Its failure is thrown by `read`.
      arrival.catch(() => {});
      arrivals.set(keyOf(one), arrival);
    },
    /** The hosts, with the files that those which arrived had carried. */
    read: (all: HostEvidence[]): Promise<HostEvidence[]> =>
      Promise.all(all.map((one) => arrivals.get(keyOf(one)) ?? one)),
  };
}
