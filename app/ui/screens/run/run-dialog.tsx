import { Field, Input, ProgressBar } from '@fluentui/react-components';
import { ClockRegular, PlayCircleRegular } from '@fluentui/react-icons';
import { type ReactElement, type ReactNode, useState } from 'react';
import { verdictStatus } from '../../../core/judging/verdict';
import { formatPhrase } from '../../../core/report/format';
import { counted } from '../../../core/report/phrase';
import type { Report } from '../../../core/report/report';
import { mean } from '../../../core/statistics/summary';
import { Modal } from '../../common/modal';
import { SideMark } from '../../common/side-label';
import { StatusIcon } from '../../common/status-icon';
import { type RunStage, useRun } from '../../state/run-stage';
import { LiveChart } from './live-chart';
import './run.css';

type Stage<Type extends RunStage['type']> = Extract<RunStage, { type: Type }>;

function HostRows({ rows }: { rows: { key: string; host: ReactNode; status: ReactNode }[] }): ReactElement {
  return (
    <div className="dialog-list">
      <table>
        <tbody>
          {rows.map(({ key, host, status }) => (
            <tr key={key}>
              <th scope="row">{host}</th>
              <td>{status}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Password({ user, answer }: Stage<'password'>): ReactElement {
  const [password, setPassword] = useState('');
  return (
    <Modal
      title="Sign in to the hosts"
      confirm={{ label: 'Continue', disabled: !password, onConfirm: () => answer(password) }}
      onCancel={() => answer(null)}
    >
      <Field label={`Password for ${user}`} hint="It is used for this run only, and is never saved.">
        <Input type="password" value={password} onChange={(_, { value }) => setPassword(value)} />
      </Field>
    </Modal>
  );
}

function usersOn(host: string, { readings, errors }: Report): ReactElement {
  const users = readings.find(({ id, origin }) => id === 'host.users' && origin === host)?.value;
  const error = errors.find(({ origin }) => origin === host);
  if (typeof users !== 'number') {
    return (
      <>
        <StatusIcon of={error ? 'critical' : 'unknown'} />{' '}
        {error ? formatPhrase(error.problem) : 'Users could not be counted'}
      </>
    );
  }
  return (
    <>
      <StatusIcon of={users > 0 ? 'warning' : 'ok'} />{' '}
      {users > 0 ? formatPhrase(counted(users, 'user session')) : 'No user sessions'}
    </>
  );
}

function Consent({ probes, hosts, census, answer }: Stage<'consent'>): ReactElement {
  const benchmarks = probes.every(({ effect, overHttp }) => effect !== 'writes' && !overHttp);
  const noun = benchmarks ? 'benchmarks' : 'these probes';
  return (
    <Modal
      title={`Run ${noun} on these hosts?`}
      confirm={{ label: `Run ${noun}`, onConfirm: () => answer(true) }}
      onCancel={() => answer(false)}
    >
      {probes.map(({ id, title, effectNote }) => (
        <p key={id}>
          <strong>{title}.</strong> {effectNote}
        </p>
      ))}
      {census && (
        <p>
          {benchmarks && 'They run on one host at a time. '}Users may notice them, and their work makes the result less
          reliable.
        </p>
      )}
      <HostRows
        rows={[...new Set(hosts)].map((name) => ({ key: name, host: name, status: census && usersOn(name, census) }))}
      />
    </Modal>
  );
}

const stateIcons = {
  waiting: <ClockRegular className="status-icon unknown" />,
  running: <PlayCircleRegular className="status-icon" />,
  done: <StatusIcon of="ok" />,
  failed: <StatusIcon of="critical" />,
};

function Working({ title, cancel }: Stage<'working'>): ReactElement {
  const progress = Object.entries(useRun((state) => state.progress));
  const rows = progress.map(([key, { host, side, state, activity, verdict }]) => ({
    key,
    host: (
      <>
        <SideMark side={side} />
        {host}
      </>
    ),
    status: (
      <>
        {verdict ? <StatusIcon of={verdictStatus[verdict]} /> : stateIcons[state]} {activity}
      </>
    ),
  }));
  return (
    <Modal title={title} onCancel={cancel}>
      <ProgressBar
        aria-label={title}
        thickness="large"
        value={progress.length > 0 ? mean(progress.map(([, { share }]) => share)) : undefined}
      />
      <LiveChart />
      <HostRows rows={rows} />
    </Modal>
  );
}

export default function RunDialog({ stage }: { stage: RunStage }): ReactElement {
  if (stage.type === 'password') return <Password key={stage.user} {...stage} />;
  return stage.type === 'consent' ? <Consent {...stage} /> : <Working {...stage} />;
}
