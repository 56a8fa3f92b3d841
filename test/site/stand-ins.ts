// The sample site under Citrix's own names, and a REST API that is as awkward as its client allows for. It is not Citrix.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '../support/citrix-stand-ins';
import { scratchFolder } from '../support/files';
import { powershellAfter, winrmStandIns } from '../support/lab';

const numbered = (rows) => rows.map((row, i) => ({ Uid: 3 * i + 1, ...row }));

export const sdkObjects = (site) => ({
  Site: { Name: site.name, BrokerServiceGroupUid: 'one', LicensingGracePeriodActive: false, XmlServiceKey1: 'hunter2' },
  Machine: numbered(
    site.machines.map((one) => ({
      DNSName: one.name,
      DesktopGroupName: one.group,
      CatalogName: one.catalog,
      Tags: one.tags,
      AgentVersion: one.version,
      RegistrationState: one.registration,
      PowerState: one.power,
      FaultState: one.fault,
      SummaryState: one.summary,
      WindowsConnectionSetting: one.logonMode,
      SessionSupport: one.sessionSupport,
      AllocationType: one.allocation,
      InMaintenanceMode: one.inMaintenance,
      ImageOutOfDate: one.hasOldImage,
      LoadIndex: one.loadIndex,
      SessionCount: one.sessionCount,
      LastDeregistrationReason: one.deregistrationReason,
      LastDeregistrationTime: one.deregisteredAt,
    })),
  ),
  Session: numbered(
    site.sessions.map((one) => ({
      UserName: one.user,
      DNSName: one.machine,
      SessionState: one.state,
      SessionStateChangeTime: one.changedAt,
      Hidden: one.isHidden,
      LogonInProgress: one.isLoggingOn,
      LaunchedViaHostName: one.launchedBy,
    })),
  ),
  DesktopGroup: numbered(
    site.groups.map((one) => ({
      Name: one.name,
      Enabled: true,
      InMaintenanceMode: false,
      TotalDesktops: one.machineCount,
    })),
  ),
  Catalog: numbered(site.catalogs.map((one) => ({ Name: one.name, ProvisioningType: one.provisioning }))),
  Controller: numbered(
    site.controllers.map((one) => ({
      DNSName: one.name,
      State: 'Active',
      DesktopsRegistered: one.registeredCount,
      LicensingGraceState: 'NotActive',
      LicensingServerState: 'OK',
    })),
  ),
  HypervisorConnection: numbered([{ Name: 'Cluster 1', State: 'On' }]),
  Log: site.changes.map((one) => ({ StartTime: one.at, User: one.user, Text: one.text, IsSuccessful: true })),
});

function restLists(site) {
  const { Machine, Session, DesktopGroup, Catalog, Log } = sdkObjects(site);
  return {
    '/Machines': Machine.map(({ DNSName, DesktopGroupName, CatalogName, LastDeregistrationTime, ...same }) => ({
      ...same,
      DnsName: DNSName,
      DeliveryGroup: { Name: DesktopGroupName },
      MachineCatalog: { Name: CatalogName },
      FormattedLastDeregistrationTime: LastDeregistrationTime,
    })),
    '/Sessions': Session.map((one) => ({
      User: { SamName: one.UserName },
      Machine: { DnsName: one.DNSName },
      State: one.SessionState,
      FormattedStateChangeTime: one.SessionStateChangeTime,
      IsHidden: one.Hidden,
      LogonInProgress: one.LogonInProgress,
    })),
    '/MachineCatalogs': Catalog,
    '/ConfigLog/Operations': Log.map(({ StartTime, ...same }) => ({ ...same, FormattedStartTime: StartTime })),
    '/DeliveryGroups': DesktopGroup,
    '/hypervisors': [{ Name: 'Cluster 1', InMaintenanceMode: false, Fault: { State: 'None' } }],
  };
}

/** Makes a certificate with OpenSSL. Without an issuer it is self-signed. */
export function certificate(name, { issuer, days = 365, names = 'IP:127.0.0.1', isAuthority = false } = {}) {
  const folder = scratchFolder();
  const [keyPath, path] = [folder.at('key.pem'), folder.at('cert.pem')];
  const extension = isAuthority ? 'basicConstraints=critical,CA:TRUE' : `subjectAltName=${names}`;
  const request =
    `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days ${days} -addext ${extension}`.split(' ');
  const signer = issuer ? ['-CA', issuer.path, '-CAkey', issuer.keyPath] : [];
  execFileSync('openssl', [...request, '-subj', `/CN=${name}`, ...signer, '-keyout', keyPath, '-out', path], {
    stdio: 'ignore',
  });
  return { path, keyPath, key: readFileSync(keyPath), cert: readFileSync(path) };
}

export const secret = 'pä&ss=word';

/** Pages have 100 items, every fourth request gets 429, and a token lasts for five. `spoil` may answer in its place. */
export async function restApi(site, { isCloud = false, spoil = () => null, days, names } = {}) {
  const [lists, calls, tls] = [restLists(site), [], certificate('lab', { days, names })];
  const base = isCloud ? '/cvad/manage' : '/citrix/orchestration/api';
  let [token, usesLeft] = [0, 0];
  function signIn({ headers }, body) {
    const isRight = isCloud
      ? new URLSearchParams(body).get('client_secret') === secret
      : headers.authorization === `Basic ${Buffer.from(`reader:${secret}`).toString('base64')}`;
    if (!isRight) return [401, {}, ''];
    usesLeft = 5;
    return JSON.stringify(isCloud ? { access_token: `t${++token}`, expires_in: '3600' } : { Token: `t${++token}` });
  }
  function answer(request, body) {
    const { pathname, searchParams } = new URL(request.url, 'https://lab');
    const [path, from] = [pathname.replace(base, ''), Number(searchParams.get('continuationToken')?.slice(2) ?? 0)];
    calls.push(`${request.method} ${path}`);
    if (calls.length % 4 === 0) return [429, { 'Retry-After': '0' }, ''];
    if (pathname === (isCloud ? '/cctrustoauth2/acme/tokens/clients' : `${base}/tokens`)) return signIn(request, body);
    if (!pathname.startsWith(base)) return [404, {}, ''];
    if (request.headers.authorization !== `CWSAuth bearer=t${token}` || usesLeft-- <= 0) return [401, {}, ''];
    if (request.headers['citrix-customerid'] !== (isCloud ? 'acme' : 'CitrixOnPremises')) return [403, {}, ''];
    if (path === '/me') return JSON.stringify({ Customers: [{ Id: 'acme', Sites: [{ Id: 'site-1' }] }] });
    if (request.headers['citrix-instanceid'] !== 'site-1') return [400, {}, ''];
    if (path === '/Sites/site-1')
      return JSON.stringify({ Name: site.name, LicensingGracePeriodActive: isCloud ? null : false });
    const all = lists[path];
    const page = {
      Items: all.slice(from, from + 100),
      TotalItems: all.length,
      ...(from + 100 < all.length && { ContinuationToken: `+/${from + 100}` }),
    };
    return spoil(path, from, page) ?? JSON.stringify(page);
  }
  return { url: await serve(answer, tls), calls, env: { NODE_EXTRA_CA_CERTS: tls.path } };
}

export const standIns = `. '${join(import.meta.dirname, 'Stand-Ins.ps1')}'`;

/** A controller whose site can be changed between runs. Its WinRM sessions, like all others, run on this machine. */
export function controller() {
  const folder = scratchFolder();
  const shell = powershellAfter(`${standIns}; ${winrmStandIns("@{ State = 'Opened' }")}`);
  return {
    env: { ...shell, SITE: folder.at('site.json'), JUMPBENCH_HOME: scratchFolder().path },
    become: (site, more = {}) => folder.write('site.json', JSON.stringify({ ...sdkObjects(site), ...more })),
  };
}
