import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exampleEventXml } from '../../app/sources/event-log/example';
import { front, odataServer, weekOf } from '../monitor/stand-ins';
import { scratchFolder } from '../support/files';
import { lab, powershellAfter, winrmPort, winrmStandIns } from '../support/lab';
import { logon } from '../support/logons';
import { openWindow } from '../support/window';

const load = odataServer();

/** The directory gives the user a home on a server that does not answer, and only the VDA at 127.0.0.4 has the logon. */
const vdaStandIns = (logs) =>
  [
    `. '${join(import.meta.dirname, '..', 'logons', 'Stand-Ins.ps1')}'`,
    `. '${join(import.meta.dirname, '..', 'monitor', 'Stand-Ins.ps1')}'`,
    winrmStandIns(`if ($ComputerName -eq '127.0.0.4') { $env:LOGS = '${logs}' }; @{ State = 'Opened' }`),
  ].join('; ');

describe.skipIf(!lab)('Monitor in the window', () => {
  test('from a typed name to the dead server on the right VDA', async () => {
    const latest = weekOf().findLast(({ user, kind }) => user === 'SAMPLE\\user07' && kind === 'logon');
    const visits = weekOf({ harm: ({ user }) => user === latest.user && { slowMs: { profile: 45_000 } } }).filter(
      ({ kind }) => kind !== 'failure',
    );
    for (const { machine } of visits) if (machine.name === latest.machine.name) machine.name = '127.0.0.4';
    const { url } = await front(await load(visits));

    const [logs, home] = [scratchFolder(), scratchFolder()];
    const events = [-86_400_000, 2000].flatMap((offsetMs) =>
      logon({ startUtcMs: latest.atMs + offsetMs, userNumber: 7, profileMs: 47_000, computer: 'vda04' }),
    );
    logs.write('events.xml', exampleEventXml(events));
    const machines = [{ address: '127.0.0.4', state: 'registered', isOff: false }];
    const roster = {
      name: 'Head office',
      readAt: new Date().toISOString(),
      account: null,
      shortfall: null,
      machines,
      groups: [],
    };
    const store = (name, data) => home.write(`${name}.json`, JSON.stringify({ version: 1, data }));
    store('sites', [{ address: url, parameters: {}, roster, lastCheck: null, accepted: [] }]);
    store('settings', { winrm: { port: await winrmPort(4) } });

    const window = await openWindow({ home: home.path, env: powershellAfter(vdaStandIns(logs.path)) });
    const { page, button, region } = window;
    await window.menu('search');
    await expect.poll(() => page.evaluate('document.activeElement.type')).toBe('search');
    await page.keyboard.insertText('person 07');
    await region('Matches').waitFor();
    await window.inspect('monitor-start');
    await page.keyboard.press('Enter');
    await expect.poll(window.headline).toMatch(/^SAMPLE.user07 took .* to 127.0.0.4 .* Only this user is affected/);
    await window.inspect('monitor-user');
    await button('Read that logon on 127.0.0.4').first().click();
    await expect.poll(window.headline, { timeout: 60_000 }).toMatch(/127\.0\.0\.8|user profile/);
    await window.inspect('monitor-vda');
    await window.tab(/^Problems/);
    expect(await region('Problems').innerText()).toMatch(/127\.0\.0\.8/);
    expect((await region('Problems').innerText()).match(/47 s/g)).toHaveLength(1);

    await window.go('Start');
    await button(/^Logons are slow/).click();
    await page.getByLabel('User', { exact: true }).fill('user07@example.com');
    await button('Next').click();
    await button('Run', page.getByRole('main')).click();
    await region('Monitor has a slow logon').waitFor();
    await button('Read that logon on 127.0.0.4').first().waitFor();
    await window.inspect('monitor-wizard');
    await button('Next').click();
    expect(await page.getByLabel('User', { exact: true }).inputValue()).toBe('SAMPLE\\user07');

    for (const [symptom, conclusion] of [
      ['A user cannot start', 'The failures have something in common'],
      ['Sessions disconnect', 'The disconnects have something in common'],
      ['The session lags', 'The lagging sessions have something in common'],
    ]) {
      await window.go('Start');
      await button(new RegExp(`^${symptom}`)).click();
      await button('A bad week').click();
      await button(/^Remove sample-/).waitFor();
      await button('Next').click();
      await button('Run', page.getByRole('main')).click();
      await region(conclusion).waitFor();
    }
    await button('Open the result').click();
    await region('Before and after').waitFor();
    await window.inspect('monitor-week');
    expect(window.complaints).toEqual([]);
  });
});
