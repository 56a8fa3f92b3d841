import { Button, Link } from '@fluentui/react-components';
import { DismissRegular, TableSearchRegular } from '@fluentui/react-icons';
import { type ReactElement, useEffect } from 'react';
import type { Finding } from '../../../core/report/finding';
import { formatPhrase } from '../../../core/report/format';
import type { Report } from '../../../core/report/report';
import { Dialog } from '../../common/dialog';
import { StatusIcon } from '../../common/status-icon';
import { View } from '../../common/view';
import { goTo } from '../../state/app-state';
import type { Jumper } from '../../state/explore';
import { AcceptForm } from '../sites/accept-form';
import { CodeDetails } from './code-details';
import { useOpenFinding } from './finding-line';
import { FollowUps } from './follow-ups';
import { RemedyDetails } from './remedy-details';

const close = (): void => useOpenFinding.setState({ finding: null });

interface DrawerProps {
  report: Report;
  jumper: Jumper;
}

function OpenDrawer({ report, jumper, finding }: DrawerProps & { finding: Finding }): ReactElement {
  const { origin, check, title, reason, nextStep, remedy, diagnostic, jump, code, basis } = finding;
  const onJump = jumper(origin);
  const hasPage = report.sections.some((section) => section.diagnostic === diagnostic && section.page);
  const views = report.views
    .filter((one) => !hasPage && one.origin === origin && one.diagnostic === diagnostic)
    .map(({ view }) => view);
  return (
    <Dialog className="drawer" aria-label={formatPhrase(check)} closedby="any" onDismiss={close}>
      <div className="stack" style={{ gap: 16 }}>
        <header className="row">
          <div className="grow">
            <h2>{formatPhrase(check)}</h2>
            <p className="muted">{origin ?? 'Candidate against baseline'}</p>
          </div>
          <Button appearance="subtle" aria-label="Close" icon={<DismissRegular />} onClick={close} />
        </header>
        <h3>
          <StatusIcon of={finding} /> {formatPhrase(title)}
        </h3>
        {reason && <p>{formatPhrase(reason)}</p>}
        {basis && (
          <p>
            <strong>This rests on</strong> {formatPhrase(basis)}.
          </p>
        )}
        <FollowUps finding={finding} />
        {code && <CodeDetails code={code} />}
        {jump && onJump && (
          <div>
            <Button
              icon={<TableSearchRegular />}
              onClick={() => {
                close();
                onJump(jump);
              }}
            >
              Show the events
            </Button>
          </div>
        )}
        {remedy ? (
          <RemedyDetails remedyCall={remedy} />
        ) : (
          nextStep && (
            <p>
              <strong>Next step.</strong> {formatPhrase(nextStep)}
            </p>
          )
        )}
        <AcceptForm finding={finding} />
        {views.map((view) => (
          <View key={formatPhrase(view.title)} view={view} />
        ))}
        <Link onClick={() => goTo('help', { helpTopic: diagnostic })}>How this is checked</Link>
      </div>
    </Dialog>
  );
}

export function FindingDrawer(props: DrawerProps): ReactElement | null {
  const finding = useOpenFinding((state) => state.finding);
  useEffect(() => close, []);
  return finding && props.report.findings.includes(finding) ? <OpenDrawer {...props} finding={finding} /> : null;
}
