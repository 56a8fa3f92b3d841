import { Button } from '@fluentui/react-components';
import { type ReactElement, use, useState } from 'react';
import { groupBy } from '../../../core/collections';
import { byUrgency, type Finding, placeOf } from '../../../core/report/finding';
import { formatPhrase } from '../../../core/report/format';
import { FindingLine } from './finding-line';
import { FollowUps, ShownReport } from './follow-ups';

interface FindingListProps {
  title: string;
  findings: Finding[];
  /** They share an origin, which goes unsaid, and those with nothing to show give their next step at once. */
  plain?: boolean;
  /** How many are listed until more are asked for. */
  most?: number;
}

const keyOf = ({ diagnostic, id, origin, title, code }: Finding): string =>
  JSON.stringify([diagnostic, id, origin, title, code]);

const resultOf = ({ diagnostic, id, outcome, severity, check, standing }: Finding): string =>
  JSON.stringify([diagnostic, id, outcome, severity, check, standing]);

const countOrigins = (findings: Finding[]): number => new Set(findings.map(({ origin }) => origin)).size;

interface LineProps {
  finding: Finding;
  plain?: boolean;
  /** It is the list's only finding, and its title stands just above. */
  isHeadline?: boolean;
}

function Line({ finding, plain, isHeadline }: LineProps): ReactElement {
  return (
    <FindingLine finding={finding}>
      {isHeadline ? `See the details${finding.remedy ? ', and what to do' : ''}` : formatPhrase(finding.title)}{' '}
      {finding.code && <span className="muted">in {placeOf(finding.code)} </span>}
      {!plain && finding.origin && <span className="muted">({finding.origin})</span>}
      {plain && finding.nextStep && <span className="muted next-step">{formatPhrase(finding.nextStep)}</span>}
    </FindingLine>
  );
}

/** A check with one result on three or more origins is shown once, so that it does not bury the others. */
export function FindingList({ title, findings, plain, most = 100 }: FindingListProps): ReactElement | null {
  const [shownCount, setShownCount] = useState(most);
  const headline = formatPhrase(use(ShownReport)?.headline ?? []);
  if (findings.length === 0) return null;
  const sorted = findings.toSorted(byUrgency);
  const shared = new Map([...groupBy(sorted, resultOf)].filter(([, alike]) => countOrigins(alike) >= 3));
  const leading = sorted.filter((finding) => (shared.get(resultOf(finding))?.[0] ?? finding) === finding);
  return (
    <section className="card stack" aria-label={title}>
      <h2>{title}</h2>
      <ul className="plain-list findings">
        {leading.slice(0, shownCount).map((finding) => {
          const others = shared.get(resultOf(finding))?.slice(1) ?? [];
          return (
            <li key={keyOf(finding)}>
              <Line
                finding={finding}
                plain={plain}
                isHeadline={findings.length === 1 && headline === `${formatPhrase(finding.title)}.`}
              />
              {!finding.isAside && <FollowUps finding={finding} />}
              {others.length > 0 && (
                <details>
                  <summary className="muted small">
                    {formatPhrase(finding.check)}: {others.length} more
                  </summary>
                  {others.map((other) => (
                    <Line key={keyOf(other)} finding={other} />
                  ))}
                </details>
              )}
            </li>
          );
        })}
      </ul>
      {leading.length > shownCount && (
        <div>
          <Button size="small" onClick={() => setShownCount(10 * shownCount)}>
            Show more of the {leading.length.toLocaleString('en-US')}
          </Button>
        </div>
      )}
    </section>
  );
}
