import { Button } from '@fluentui/react-components';
import { SaveRegular, ShareRegular } from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import { formatPhrase } from '../../../core/report/format';
import { host, listed } from '../../../core/report/phrase';
import type { Result } from '../../../engine/api';
import { fileName, localTime } from '../../common/names';
import { SideLabel, sides } from '../../common/side-label';
import { VerdictBadge } from '../../common/verdict-badge';
import { attempt, goTo } from '../../state/app-state';
import { namesOn, saveResult } from '../../state/results';

interface HeaderProps {
  result: Result;
  savedAs: string | null;
  /** Buttons that change the sides. */
  children: ReactNode;
}

export function ResultHeader({ result, savedAs, children }: HeaderProps): ReactElement {
  const { headline, comparison, verdict } = result.report;
  return (
    <header className="result-header">
      <div className="grow stack" style={{ gap: 4 }}>
        <VerdictBadge verdict={verdict} />
        <h1 className={formatPhrase(headline).length > 200 ? 'long' : undefined}>{formatPhrase(headline)}</h1>
        <p className="row muted small" style={{ gap: '2px 16px' }}>
          {result.title && <strong>{result.title}</strong>}
          {result.isRedacted && <span>Redacted</span>}
          {comparison &&
            sides.map((side) => (
              <span key={side}>
                <SideLabel side={side} />: {formatPhrase(listed(namesOn(side, result).map(host), 3))}
              </span>
            ))}
          <span title={savedAs ?? undefined}>
            {localTime(result.createdAt)}
            {savedAs && ` · ${fileName(savedAs)}`}
          </span>
        </p>
      </div>
      <div className="result-actions">
        <div className="row">
          <Button icon={<SaveRegular />} onClick={() => attempt(saveResult)}>
            Save snapshot…
          </Button>
          <Button appearance="primary" icon={<ShareRegular />} onClick={() => goTo('share')}>
            Share…
          </Button>
        </div>
        <div className="row">{children}</div>
      </div>
    </header>
  );
}
