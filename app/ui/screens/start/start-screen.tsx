import { Button } from '@fluentui/react-components';
import { ArrowDownloadRegular, BeakerRegular, DocumentRegular, HistoryRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { Banner } from '../../common/banner';
import { fileName, localTime } from '../../common/names';
import { attempt, useApp } from '../../state/app-state';
import { call } from '../../state/engine';
import { chooseAndOpen, openPaths, showResult } from '../../state/results';
import { SiteSummaries } from '../sites/site-summary';
import { Symptoms } from './symptoms';
import { Tile } from './tile';
import './start.css';

function Recent(): ReactElement {
  const recent = useApp((state) => state.stored.recent);
  return (
    <section className="stack" aria-label="Recent snapshots">
      <h2>Recent snapshots</h2>
      {recent.length === 0 && (
        <p className="muted">Your runs, and the snapshots that you save or open, will be listed here.</p>
      )}
      {recent.map(({ path, headline, createdAt, sample, automatic }) => (
        <Tile
          key={path}
          compact
          Icon={automatic ? HistoryRegular : DocumentRegular}
          title={(sample ? 'Sample: ' : '') + headline}
          text={`${automatic ? 'Kept automatically' : fileName(path)} · ${localTime(createdAt)}`}
          onClick={() => attempt(() => openPaths([path]))}
        />
      ))}
    </section>
  );
}

export function StartScreen(): ReactElement {
  const { samples, powershell } = useApp((state) => state.catalogue);
  return (
    <div className="page">
      <h1>What do you want to find out?</h1>
      {!powershell && (
        <Banner intent="warning">
          PowerShell was not found on this machine, so probes cannot run. Files and snapshots still open.
        </Banner>
      )}
      <SiteSummaries />
      <Symptoms />
      <section className="drop-zone" aria-label="Open files">
        <ArrowDownloadRegular />
        <div className="grow">
          <h2>Drop files or folders anywhere</h2>
          <p className="muted">
            Event logs, traces, captures, counter logs, load tests, CBS logs, vDisks, StoreFront sites or snapshots.
            Text, such as a launch link or the output of Get-SpeculationControlSettings, can be pasted with Ctrl+V.
          </p>
        </div>
        <Button onClick={() => attempt(() => chooseAndOpen('evidence'))}>Open files…</Button>
        <Button onClick={() => attempt(() => chooseAndOpen('folder'))}>Open a folder…</Button>
      </section>
      <div className="columns">
        <Recent />
        <section className="stack" aria-label="Samples">
          <h2>Samples</h2>
          {samples
            .filter(({ description }) => description)
            .map(({ id, title, description }) => (
              <Tile
                key={id}
                compact
                Icon={BeakerRegular}
                title={`Sample: ${title}`}
                text={description}
                onClick={() => attempt(async () => showResult(await call('openSample', id)))}
              />
            ))}
        </section>
      </div>
    </div>
  );
}
