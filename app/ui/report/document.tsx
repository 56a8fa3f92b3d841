import type { ReactElement } from 'react';
import { groupBy } from '../../core/collections';
import { wholePeriod } from '../../core/evidence/period';
import { placeOf } from '../../core/report/finding';
import { formatPhrase } from '../../core/report/format';
import { host, listed } from '../../core/report/phrase';
import { sampleNotice } from '../../core/report/report';
import type { View as ViewData } from '../../core/report/view';
import { firstRows } from '../../core/sharing/figures';
import type { Outline, Point } from '../../core/sharing/outline';
import type { Snapshot } from '../../core/snapshot/snapshot';
import { Banner } from '../common/banner';
import { StatusIcon } from '../common/status-icon';
import { VerdictBadge } from '../common/verdict-badge';
import { View, Views } from '../common/view';
import './document.css';

const [alternativesOnPaper, rowsOnPaper] = [3, 60];

/** Paper has no tabs and no "show more". */
function onPaper(views: ViewData[]): ViewData[] {
  return [...groupBy(views, (view) => view.group ?? view).values()].flatMap((group) =>
    group.slice(0, alternativesOnPaper).flatMap((given, i): ViewData[] => {
      const more = i === alternativesOnPaper - 1 ? group.length - alternativesOnPaper : 0;
      const view = {
        ...given,
        group: undefined,
        note: more > 0 ? [...(given.note ?? []), ` The HTML report has ${more} more like this.`] : given.note,
      };
      if (view.type === 'table') return [firstRows(view, rowsOnPaper)];
      return [view];
    }),
  );
}

function PointItem({ point, isOfSeveral }: { point: Point; isOfSeveral: boolean }): ReactElement {
  const { title, reason, nextStep, code, origins, basis } = point;
  return (
    <li className="point">
      <StatusIcon of={point} />
      <div className="grow">
        {formatPhrase(title)} {code && <span className="muted">in {placeOf(code)} </span>}
        {isOfSeveral && origins.length > 0 && (
          <span className="muted">on {formatPhrase(listed(origins.map(host), 8))}</span>
        )}
        {(reason || nextStep) && (
          <p className="muted small">{formatPhrase([...(reason ?? []), ' ', ...(nextStep ?? [])])}</p>
        )}
        {basis && <p className="muted small">This rests on {formatPhrase(basis)}.</p>}
        {code?.excerpt && <pre>{code.excerpt.value}</pre>}
        {code?.corrected && <pre>{`Corrected:\n${code.corrected.value}`}</pre>}
      </div>
    </li>
  );
}

interface DocumentProps {
  outline: Outline;
  snapshot: Pick<Snapshot, 'report' | 'settings'>;
  isPrinted?: boolean;
}

/** A shared report: the page of an HTML file, the pages of a PDF, and their preview. */
export function ReportDocument({ outline, snapshot: { report, settings }, isPrinted }: DocumentProps): ReactElement {
  const { title, verdict, headline, labels, notes, chapters, remedies, provenance, method } = outline;
  const shown = { caption: sampleNotice(report), focus: { period: settings.period ?? wholePeriod } };
  return (
    <article className="report stack">
      {title && <p className="report-title">{title}</p>}
      <VerdictBadge verdict={verdict} />
      <h1>{formatPhrase(headline)}</h1>
      {labels.map((label) => (
        <Banner key={label} intent="info">
          {label}
        </Banner>
      ))}
      {notes && <p className="card notes">{notes}</p>}
      {chapters.map((chapter) => {
        const views = isPrinted ? onPaper(chapter.views) : chapter.views;
        const [lead] = views;
        const leading = views.filter(
          (view) => lead?.type !== 'table' && (view === lead || (view.group && view.group === lead?.group)),
        );
        return (
          <section key={chapter.title} className="chapter" aria-label={chapter.title}>
            <h2 className="chapter-title">{chapter.title}</h2>
            <Views views={leading} {...shown} />
            {chapter.points.length > 0 && (
              <ul className="card points">
                {[...chapter.points.entries()].map(([i, point]) => (
                  <PointItem key={i} point={point} isOfSeveral={report.origins.length > 1} />
                ))}
              </ul>
            )}
            <Views views={views.filter((view) => !leading.includes(view))} {...shown} />
          </section>
        );
      })}
      {remedies.length > 0 && (
        <section className="chapter" aria-label="Remedies">
          <h2 className="chapter-title">Remedies</h2>
          {remedies.map((remedy) => (
            <div key={remedy.title} className="card stack whole">
              <h3>{remedy.title}</h3>
              <ol>
                {remedy.steps.map((step) => (
                  <li key={step}>{step}</li>
                ))}
              </ol>
              {remedy.commands.map((command) => (
                <pre key={command}>{command}</pre>
              ))}
            </div>
          ))}
        </section>
      )}
      <section className="chapter whole" aria-label="Method">
        <h2 className="chapter-title">Method</h2>
        {method.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
        <View view={provenance} />
      </section>
    </article>
  );
}
