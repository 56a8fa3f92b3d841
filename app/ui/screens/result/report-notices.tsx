import type { ReactElement } from 'react';
import { inWindowWords, settingHints, settingIn } from '../../../core/evidence/open-settings';
import { nounFor } from '../../../core/judging/verdict';
import { formatPhrase } from '../../../core/report/format';
import { type Report, sampleNotice } from '../../../core/report/report';
import { Banner } from '../../common/banner';
import { SettingLink } from './setting-link';

/** More lines than this are folded away, so that they do not push the answer off the screen. */
const mostUnfolded = 2;

function Text({ text }: { text: string }): ReactElement {
  const setting = settingIn(text);
  return (
    <>
      {setting ? text.slice(0, -settingHints[setting].length) : inWindowWords(text)}
      {setting && <SettingLink setting={setting} />}
    </>
  );
}

function Lines({
  intent,
  summary,
  lines,
}: {
  intent: 'error' | 'warning';
  summary: string;
  lines: [string | null, string][];
}): ReactElement | null {
  if (lines.length === 0) return null;
  const list = (className: string): ReactElement => (
    <ul className={`plain-list ${className}`} aria-label={intent === 'error' ? 'Errors' : 'Warnings'}>
      {lines.map(([origin, text]) => (
        <li key={origin + text}>
          {origin && <strong>{origin}: </strong>}
          <Text text={text} />
        </li>
      ))}
    </ul>
  );
  return (
    <Banner intent={intent}>
      {lines.length > mostUnfolded ? (
        <details>
          <summary>{summary}</summary>
          {list('error-list')}
        </details>
      ) : (
        list('')
      )}
    </Banner>
  );
}

export function ReportNotices({ report }: { report: Report }): ReactElement {
  const { errors, warnings, origins } = report;
  const sample = sampleNotice(report);
  const failedCount = new Set(errors.map(({ origin }) => origin)).size;
  return (
    <>
      {sample && <Banner intent="info">{sample}</Banner>}
      <Lines
        intent="error"
        summary={`${failedCount} of ${origins.length} ${nounFor(origins)} could not be read, or only in part`}
        lines={errors.map(({ origin, message, nextStep }) => [
          origin,
          formatPhrase([...message, ' ', ...(nextStep ?? [])]),
        ])}
      />
      <Lines
        intent="warning"
        summary={`${warnings.length} warnings about this result`}
        lines={warnings.map(({ origin, message }) => [origin, formatPhrase(message)])}
      />
    </>
  );
}
