import { Button } from '@fluentui/react-components';
import { PlayRegular } from '@fluentui/react-icons';
import { createContext, type ReactElement, use, useState } from 'react';
import type { Finding } from '../../../core/report/finding';
import type { FollowUpRun } from '../../../core/report/follow-up';
import { runOf } from '../../../core/report/follow-up';
import { formatPhrase } from '../../../core/report/format';
import type { Report } from '../../../core/report/report';
import { sampleNotice } from '../../../core/report/report';
import { Modal } from '../../common/modal';
import { attempt, useApp } from '../../state/app-state';
import { runAndShow } from '../../state/runs';
import { useOpenFinding } from './finding-line';

/** The report whose findings are on the screen. */
export const ShownReport = createContext<Report | null>(null);

/** A result may be someone else's, so it may choose only probes that read, and neither an account nor a file. */
function isHarmless({ probes, parameters }: FollowUpRun): boolean {
  const chosen = useApp
    .getState()
    .catalogue.probes.filter(({ id, effect }) => probes.includes(id) && effect === 'reads');
  const plain = chosen.flatMap((one) => one.parameters).filter(({ input }) => input === 'text' || input === 'number');
  return (
    chosen.length === probes.length && Object.keys(parameters).every((name) => plain.some((one) => one.name === name))
  );
}

function isKnown({ host }: FollowUpRun): boolean {
  const { hosts, sites } = useApp.getState().stored;
  return [...hosts, ...sites, ...sites.flatMap(({ roster }) => roster.machines)].some(
    ({ address }) => address.toLowerCase() === host.toLowerCase(),
  );
}

/** The runs that take a finding further. One on a host that the admin has not added is shown first. */
export function FollowUps({ finding }: { finding: Finding }): ReactElement | null {
  const report = use(ShownReport);
  const [asked, setAsked] = useState<FollowUpRun | null>(null);
  const isRedacted = useApp(({ shown }) => shown?.result.report === report && shown.result.isRedacted);
  const all = (finding.followUps ?? [])
    .map((one) => ({ title: formatPhrase(one.title), run: runOf(one, finding) }))
    .filter(({ run }) => isHarmless(run));
  if (all.length === 0 || isRedacted || !report) return null;
  const isSample = sampleNotice(report) !== null;

  function start({ probes, host, parameters }: FollowUpRun): void {
    setAsked(null);
    useOpenFinding.setState({ finding: null });
    attempt(() => runAndShow({ probes, parameters, inputs: { all: { hosts: [host] } } }));
  }
  return (
    <div className="row follow-ups">
      {all.map(({ title, run }) => (
        <Button
          key={title}
          size="small"
          icon={<PlayRegular />}
          disabled={isSample}
          title={isSample ? 'A sample has no real hosts' : undefined}
          onClick={() => (isKnown(run) ? start(run) : setAsked(run))}
        >
          {title}
        </Button>
      ))}
      {asked && (
        <Modal
          title={`Connect to ${asked.host}?`}
          confirm={{ label: 'Run', onConfirm: () => start(asked) }}
          onCancel={() => setAsked(null)}
        >
          <p>It is not among your hosts. These probes will only read: {asked.probes.join(', ')}.</p>
        </Modal>
      )}
    </div>
  );
}
