import { Button, Checkbox, Field, Input, Select, Textarea } from '@fluentui/react-components';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { outlineOf } from '../../../core/sharing/outline';
import type { Format, RequestOf, Result, ResultOf } from '../../../engine/api';
import { currentZooms } from '../../charts/zooms';
import { toggled } from '../../common/toggled';
import { ReportDocument } from '../../report/document';
import { attempt, goTo, notify, useApp } from '../../state/app-state';
import { call, saveAs } from '../../state/engine';
import { useExplore } from '../../state/explore';
import { referTo } from '../../state/results';
import './share.css';

const formatNames: Record<Format, string> = {
  html: 'HTML, for any browser',
  pdf: 'PDF',
  xlsx: 'Excel',
  csv: 'CSV',
  md: 'Markdown, for a ticket',
  json: 'JSON',
  jbench: 'Jumpbench snapshot',
};

/** The preview waits until the typing stops. */
type Share = Required<RequestOf<'previewShare'>>;

const settleMs = 300;

function Preview({ choice }: { choice: Share }): ReactElement {
  const remedies = useApp((state) => state.catalogue.remedies);
  const [shared, setShared] = useState<ResultOf<'previewShare'> | null>(null);
  useEffect(() => {
    let isLatest = true;
    const timer = setTimeout(
      () => attempt(() => call('previewShare', choice).then((made) => isLatest && setShared(made))),
      settleMs,
    );
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [choice]);
  const outline = useMemo(() => shared && outlineOf(shared.snapshot, remedies), [shared, remedies]);
  return (
    <section className="card share-preview" aria-label="Preview">
      {shared && outline ? (
        <ReportDocument outline={outline} snapshot={shared.snapshot} />
      ) : (
        <p className="muted">Making the preview…</p>
      )}
    </section>
  );
}

function Sharing({ result }: { result: Result }): ReactElement {
  const [format, setFormat] = useState<Format>('html');
  const [wantsTables, setWantsTables] = useState(false);
  const [isSaving, setSaving] = useState(false);
  const [choice, setChoice] = useState<Share>(() => ({
    result: { ...referTo(result), zooms: currentZooms() },
    ...{
      title: null,
      notes: null,
      sections: null,
      problemsOnly: false,
      redact: true,
      keepText: false,
    },
  }));
  const change = (changes: Partial<Share>): void => setChoice({ ...choice, ...changes });
  const all = result.report.sections.map(({ diagnostic }) => diagnostic);
  const isWhole = !choice.redact && !choice.problemsOnly && choice.sections === null && result.hasEvidence;
  // Until the admin types in them, the two boxes show what the engine will take of the run's own words.
  const dropsText = choice.redact && !choice.keepText;
  const own = dropsText ? { title: '', notes: '' } : result;
  const offersTables = useExplore((state) => state.tables.length > 0) && format === 'jbench';

  function chooseSection(diagnostic: string, isOn: boolean): void {
    const sections = toggled(choice.sections ?? all, [diagnostic], isOn);
    change({ sections: sections.length === all.length ? null : sections });
  }
  const saving = (save: (name: string) => Promise<string | null>) => (): void =>
    attempt(async () => {
      setSaving(true);
      const path = await save(`jumpbench-${result.createdAt.slice(0, 10)}`).finally(() => setSaving(false));
      if (path) notify('success', `Saved ${path}`);
    });
  const box = (name: 'redact' | 'keepText' | 'problemsOnly', label: string): ReactElement => (
    <Checkbox
      label={label}
      checked={choice[name]}
      onChange={(_, { checked }) => change({ [name]: checked === true })}
    />
  );

  return (
    <div className="page share-layout">
      <section className="stack share-choices" aria-label="What to share">
        <h1>Share</h1>
        <Select aria-label="Format" value={format} onChange={(_, { value }) => setFormat(value as Format)}>
          {Object.entries(formatNames).map(([id, name]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </Select>
        <div className="row">
          <Button
            appearance="primary"
            disabledFocusable={isSaving}
            onClick={saving((name) =>
              saveAs('exportSnapshot', { ...choice, format, withTables: offersTables && isWhole && wantsTables }, name),
            )}
          >
            {isSaving ? 'Saving…' : 'Save…'}
          </Button>
          <Button onClick={() => goTo('result')}>Back</Button>
        </div>
        <div className="stack boxes">
          {box('redact', 'Redact names')}
          {choice.redact && box('keepText', 'Keep free text, which may contain other names')}
          {box('problemsOnly', 'Problems only')}
          {offersTables && (
            <Checkbox
              label={isWhole ? 'Include the events' : 'Include the events (not if redacted or in part)'}
              disabled={!isWhole}
              checked={isWhole && wantsTables}
              onChange={(_, { checked }) => setWantsTables(checked === true)}
            />
          )}
        </div>
        <Field label="Title">
          <Input value={choice.title ?? own.title ?? ''} onChange={(_, { value }) => change({ title: value })} />
        </Field>
        <Field
          label="Notes"
          hint={dropsText && result.notes ? 'The run’s own notes are free text, and are left out.' : undefined}
        >
          <Textarea rows={3} value={choice.notes ?? own.notes} onChange={(_, { value }) => change({ notes: value })} />
        </Field>
        {all.length > 1 && (
          <fieldset className="stack boxes">
            <legend>Sections</legend>
            {result.report.sections.map(({ diagnostic, title }) => (
              <Checkbox
                key={diagnostic}
                label={title}
                checked={choice.sections?.includes(diagnostic) ?? true}
                onChange={(_, { checked }) => chooseSection(diagnostic, checked === true)}
              />
            ))}
          </fieldset>
        )}
        {choice.redact && (
          <Button size="small" onClick={saving((name) => saveAs('saveKey', choice, `${name}-key`))}>
            Save the key, for yourself…
          </Button>
        )}
      </section>
      <Preview choice={choice} />
    </div>
  );
}

export default function ShareScreen(): ReactElement | undefined {
  const result = useApp((state) => state.shown?.result);
  return result && <Sharing result={result} />;
}
