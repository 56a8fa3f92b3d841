import { Button } from '@fluentui/react-components';
import {
  ArrowDownloadRegular,
  ArrowSwapRegular,
  BeakerRegular,
  DocumentRegular,
  HeartPulseRegular,
  HistoryRegular,
} from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { Banner } from '../../common/banner';
import { fileName, localTime } from '../../common/names';
import { attempt, goTo, useApp } from '../../state/app-state';
import { checkHealth, showSample } from '../../state/everyday';
import { chooseAndOpen, openPaths } from '../../state/results';
import { SiteSummaries } from '../sites/site-summary';
import { Entry } from './entry';
import { Search } from './search';
import { Symptoms } from './symptoms';
import './start.css';

const recentCount = 3;

function Recent(): ReactElement {
  const recent = useApp((state) => state.stored.recent);
  return (
    <section className="card" aria-label="Recent work">
      <h2>Recent work</h2>
      {recent.length === 0 && <p className="muted">Your runs and the files that you open will be listed here.</p>}
      {recent.slice(0, recentCount).map(({ path, headline, createdAt, sample, automatic }) => (
        <Entry
          key={path}
          Icon={automatic ? HistoryRegular : DocumentRegular}
          title={(sample ? 'Sample: ' : '') + headline}
          tip={headline}
          note={`${localTime(createdAt)}${automatic ? '' : ` · ${fileName(path)}`}`}
          onClick={() => attempt(() => openPaths([path]))}
        />
      ))}
    </section>
  );
}

function DropZone(): ReactElement {
  return (
    <section className="drop-zone stack" aria-label="Open files">
      <h2>
        <ArrowDownloadRegular /> Drop files or folders anywhere
      </h2>
      <p className="muted">
        Event logs, traces, captures, counter logs, CBS logs, vDisks, StoreFront sites or snapshots. Ctrl+V reads pasted
        text.
      </p>
      <div className="row">
        <Button onClick={() => attempt(() => chooseAndOpen('evidence'))}>Open files…</Button>
        <Button onClick={() => attempt(() => chooseAndOpen('folder'))}>Open a folder…</Button>
      </div>
    </section>
  );
}

export function StartScreen(): ReactElement {
  const { samples, powershell } = useApp((state) => state.catalogue);
  const hasHosts = useApp(({ stored }) => stored.hosts.length > 0);
  return (
    <div className="page start">
      <header className="row">
        <h1 className="grow">What do you want to find out?</h1>
        <Button icon={<HeartPulseRegular />} onClick={() => attempt(() => checkHealth())}>
          Health check of {hasHosts ? 'your hosts' : 'this machine'}
        </Button>
        <Button icon={<ArrowSwapRegular />} onClick={() => goTo('compare')}>
          Compare hosts
        </Button>
      </header>
      {!powershell && (
        <Banner intent="warning">
          PowerShell was not found on this machine, so probes cannot run. Files and snapshots still open.
        </Banner>
      )}
      <Search>
        <SiteSummaries />
        <div className="columns">
          <DropZone />
          <Recent />
        </div>
        <Symptoms />
        <section className="card" aria-label="Samples">
          <h2>Samples</h2>
          <div className="samples">
            {samples
              .filter(({ description }) => description)
              .map(({ id, title, description }) => (
                <Entry
                  key={id}
                  Icon={BeakerRegular}
                  title={`Sample: ${title}`}
                  note={description}
                  onClick={() => attempt(() => showSample(id))}
                />
              ))}
          </div>
        </section>
      </Search>
    </div>
  );
}
