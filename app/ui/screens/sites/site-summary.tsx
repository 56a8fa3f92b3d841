import { Button, Link } from '@fluentui/react-components';
import { WeatherSunnyRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { StoredSite } from '../../../engine/api';
import { localTime } from '../../common/names';
import { VerdictBadge } from '../../common/verdict-badge';
import { attempt, useApp } from '../../state/app-state';
import { showSample } from '../../state/everyday';
import { checkSite, openLastCheck, siteName } from '../../state/sites';
import { showWeek } from '../../state/users';
import { SiteButton } from './site-dialog';

function SiteSummary({ site }: { site: StoredSite }): ReactElement {
  const { lastCheck } = site;
  return (
    <section className="card row" aria-label={siteName(site)}>
      <div className="grow stack" style={{ gap: 2 }}>
        <div className="row">
          <h2>{siteName(site)}</h2>
          {lastCheck && <VerdictBadge verdict={lastCheck.verdict} />}
          {lastCheck && (
            <Link onClick={() => attempt(() => openLastCheck(site))}>Checked {localTime(lastCheck.at)}</Link>
          )}
        </div>
        <p className="muted">{lastCheck?.headline ?? 'It has not been checked yet.'}</p>
      </div>
      <Button onClick={() => attempt(() => showWeek(site.address))}>Users’ last 7 days</Button>
      <Button
        appearance="primary"
        icon={<WeatherSunnyRegular />}
        style={{ flex: 'none' }}
        onClick={() => attempt(() => checkSite(site))}
      >
        Morning check
      </Button>
    </section>
  );
}

/** Each site's last check, or an invitation to add one. */
export function SiteSummaries(): ReactElement {
  const sites = useApp((state) => state.stored.sites);
  const firstSample = useApp((state) => state.catalogue.firstSample);
  if (sites.length > 0)
    return (
      <>
        {sites.map((site) => (
          <SiteSummary key={site.address} site={site} />
        ))}
      </>
    );
  return (
    <section className="card row" aria-label="Your site">
      <div className="grow">
        <h2>Start from your site</h2>
        <p className="muted">
          Name one controller, and get its machines as hosts, a morning check, and a page for each user.
        </p>
      </div>
      <Button onClick={() => attempt(() => showSample(firstSample))}>See a sample site</Button>
      <SiteButton isPrimary />
    </section>
  );
}
