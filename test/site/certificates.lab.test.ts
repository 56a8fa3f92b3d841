import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:tls';
import { describe, expect, onTestFinished, test } from 'vitest';
import { jumpbench, valuesOf } from '../support/cli';
import { holdWine, lab, probeWith, reg, silentPort } from '../support/lab';
import { certificate } from './stand-ins';

const raisedIn = ({ findings }) =>
  findings
    .filter(({ outcome }) => outcome === 'problem')
    .map(({ id, title }) => `${id}: ${title.replace(/127\S+|\d{4}-\d\d-\d\d/g, '…')}`);

describe.skipIf(!lab)('certificates', () => {
  async function served({ own = {}, middle = {}, sendsMiddle = true }) {
    const root = certificate('Root', { isAuthority: true, days: 900 });
    const issuer = certificate('Middle', { issuer: root, isAuthority: true, days: 800, ...middle });
    const { key, cert } = certificate('Own', { issuer, ...own });
    let received = 0;
    const server = createServer({ key, cert: sendsMiddle ? `${cert}${issuer.cert}` : cert }, (socket) =>
      socket
        .on('error', () => {})
        .on('data', ({ length }) => {
          received += length;
        }),
    ).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const address = `127.0.0.1:${server.address().port}`;
    const { json } = await jumpbench(['probe', 'certificates', '--host', `https://${address}`, '--json'], {
      env: { NODE_EXTRA_CA_CERTS: root.path },
    });
    expect(received).toBe(0);
    return { json, address };
  }

  test('a whole chain is clear, and is shown as it was sent', async () => {
    const { json, address } = await served({});
    expect([json.verdict, valuesOf(json, 'certificate.days-left'), json.tables[0].rows[0].at(-1)]).toEqual([
      'clear',
      { [address]: 364 },
      'For 127.0.0.1. Chain: Own, issued by Middle',
    ]);
  });

  test.each([
    [{ own: { days: 10 } }, 'certificate-expiry: The certificate of … ends in 9 days, on …'],
    [{ middle: { days: 30 } }, 'certificate-expiry: The intermediate certificate Middle of … ends in 29 days, on …'],
    [{ sendsMiddle: false }, 'certificate-trust: The certificate of … is not trusted'],
    [{ own: { names: 'DNS:other.example.com' } }, 'certificate-trust: The certificate of … is for another name'],
  ])('%j is raised', async (options, said) => {
    expect(raisedIn((await served(options)).json)).toEqual([said]);
  });

  test('a port that says nothing times out', async () => {
    const { json } = await jumpbench([
      'probe',
      'certificates',
      '--host',
      `https://127.0.0.1:${await silentPort()}`,
      '--param',
      'wait=0.5',
      '--json',
    ]);
    expect([json.verdict, json.errors[0].cause]).toEqual(['incomplete', 'web-timeout']);
  });

  test('under Wine, a binding is looked up in the store, and one whose certificate is gone is raised', async () => {
    await holdWine();
    const { path, cert } = certificate('bound', { days: 100 });
    const hash = new X509Certificate(cert).fingerprint.replaceAll(':', '');
    const key = 'HKLM\\SYSTEM\\CurrentControlSet\\Services\\HTTP\\Parameters\\SslBindingInfo';
    for (const [port, data] of [
      [443, hash],
      [8443, '00'.repeat(20)],
    ])
      reg('add', `${key}\\0.0.0.0:${port}`, '/v', 'SslCertHash', '/t', 'REG_BINARY', '/d', data, '/f');
    onTestFinished(() => {
      reg('delete', key, '/f');
      reg('delete', `HKLM\\SOFTWARE\\Microsoft\\SystemCertificates\\My\\Certificates\\${hash}`, '/f');
    });
    const store = "[Security.Cryptography.X509Certificates.X509Store]::new('My', 'LocalMachine')";
    const json = await probeWith(
      `$s = ${store}; $s.Open('ReadWrite'); $s.Add([Security.Cryptography.X509Certificates.X509Certificate2]::new('Z:${path}')); $s.Close()`,
      'certificates',
    );
    expect([json.readings.map(({ value }) => value), raisedIn(json)]).toEqual([
      [99],
      [expect.stringMatching(/:8443 is not in the store$/)],
    ]);
  });
});
