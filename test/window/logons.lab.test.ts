import { describe, expect, test } from 'vitest';
import { examplePcap, handshake, unansweredTries } from '../../app/sources/packets/example';
import { evtxOf } from '../../scripts/dev/events/write-evtx.mjs';
import { scratchFolder } from '../support/files';
import { lab } from '../support/lab';
import { logon, morningUtcMs } from '../support/logons';
import { openWindow } from '../support/window';

describe.skipIf(!lab && process.platform !== 'win32')('logons in the window', () => {
  test('many logons: all the hosts, one host’s waterfalls, their events, and before against after', async () => {
    const window = await openWindow({ env: { TZ: 'UTC' } });
    const { page, button, region } = window;
    await button(/A morning’s logons/).click();
    await expect
      .poll(window.headline)
      .toMatch(
        /^Found 90 logons on 3 hosts\..* of that is Group Policy, which is also the longest in \d+ other slow logons\.$/,
      );
    await page.locator('canvas').first().waitFor();
    await window.inspect('logons-hosts');
    await window.tab('By host');
    expect(await region('By host').getByRole('row').nth(1).innerText()).toMatch(/^sample-vda03\s+30\s.*Group Policy$/s);

    await page.getByLabel('Host or file').selectOption({ index: 3 });
    const drawn = () =>
      page
        .getByRole('figure')
        .getByRole('img', { name: /User profile/ })
        .getAttribute('aria-label');
    const slowest = await drawn();
    expect(slowest).toMatch(/FSLogix profile: .*Extension: Group Policy Printers: .*Unexplained: 400 ms/);
    await window.inspect('logons-waterfall');
    await page.getByLabel('Which to show').selectOption({ index: 29 });
    await expect.poll(drawn).not.toBe(slowest);

    await window.tab('The slowest logon');
    await button('User profile', region('The slowest logon')).click();
    await expect
      .poll(() => region('Events').innerText())
      .toMatch(/2026-01-05T.*User Profiles Service\s+1\s+\{"Session"/);
    await window.inspect('logons-events');

    await button('Before and after…').click();
    await page.getByLabel('The time of the change').fill('2026-01-05T08:30');
    await button('Compare', page.getByRole('alertdialog')).click();
    await expect.poll(window.headline).toMatch(/^The candidate’s mean logon takes/);
    await page.locator('canvas').first().waitFor();
    await window.inspect('logons-gap');
    expect(window.complaints).toEqual([]);
  });

  test('the wizard follows a slow profile down to a dead home directory', async () => {
    const folder = scratchFolder();
    folder.write(
      'logs/all.evtx',
      evtxOf([...logon({ profileMs: 47_000 }), ...logon({ atS: 9, userNumber: 2, shellMs: 90_000 })]),
    );
    const packets = [
      ...handshake(0, ['192.0.2.21', 50_000], ['192.0.2.2', 88]),
      ...unansweredTries(12, 42, '192.0.2.21', ['198.51.100.7', 445]),
    ];
    const capture = folder.write('logon.pcap', examplePcap(packets, morningUtcMs));
    const window = await openWindow();
    const { page, button, region } = window;
    const run = () => button('Run', page.getByRole('main')).click();

    await window.inspect('start');
    await button(/Logons are slow/).click();
    await page.getByLabel('User', { exact: true }).fill('user01');
    await window.willOpen(folder.at('logs'));
    await button('Add a folder…').click();
    await button('Remove logs').waitFor();
    await window.inspect('logon-wizard-who');
    await button('Next').click();
    await run();
    await region('Loading the profile takes the most time').getByRole('figure').waitFor();
    await window.inspect('logon-wizard-phase');
    await button('Next').click();

    await page.getByLabel('Home or profile path').fill('\\\\127.0.0.1\\home');
    await page.getByLabel('This machine').check();
    await button('Next').click();
    await run();
    expect(await region('Capture the logon’s packets').innerText()).toContain('pktmon etl2pcap');
    await window.willOpen(capture);
    await button('Add a snapshot or file…').click();
    await button('Remove logon.pcap').waitFor();
    await window.inspect('logon-wizard-capture');
    await button('Next').click();
    await run();

    await region('The logon waits for a server that never answers').getByRole('figure').waitFor();
    await window.inspect('logon-wizard-dead');
    expect(await page.getByRole('main').innerText()).toContain(
      '198.51.100.7:445 never answered, and was tried for 42 s',
    );
    await button(/See the details/).click();
    expect(await page.getByRole('dialog').innerText()).toMatch(/Set-ADUser.*Do not shorten TCP/s);
    expect(window.complaints).toEqual([]);
  });
});
