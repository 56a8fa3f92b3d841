import { describe, expect, test } from 'vitest';
import { lab, linuxHost } from '../support/lab';
import { addHosts, openWindow } from '../support/window';

/** By what is typed into the search: each sample, the conclusion that it leads to, and what is said there. Null raises nothing. */
const walks = {
  'event 1028': [
    [
      'Starting, then silence',
      'A file is missing on a VDA',
      /sample-vda02 is not registered.*SCService64.exe/s,
      'vda-silent',
    ],
    ['A fleet with three causes', 'A file is missing on a VDA', /5 of 6 VDAs.*by cause.*Clocks\s+3\s/s, 'vda-fleet'],
    ['A registered VDA', 'Registered, with nothing wrong', null],
  ],
  1201: [
    [
      'A ten-minute outage',
      'The database was lost',
      /could not start sessions for 119 s.*sample-ddc2 was 95 s ahead \(estimated\)/s,
      'outage',
    ],
    ['A healthy site', 'No outage was logged', null],
  ],
  '0x800736B3': [
    ['Error 0x80070308', 'Entries are missing from the key', /lacks identity, S256H and c!.*0x80070308/s, 'update'],
    ['Error 0x800736B3', 'Entries are missing from the key', /lacks v!6.1.7601.18766.*missed v!6.1.7601.18766/s],
    ['A healthy log', 'The log shows no failure', null],
  ],
  r6034: [
    ['Error R6034', 'The package carries its own runtime', /Records.exe loads msvcr80.dll/],
    ['A healthy launch', 'None of these causes was found', null],
  ],
  'IMA will not start': [
    [
      'IMA does not start',
      'Network Service is missing permissions',
      /missing permissions on HKLM\\SOFTWARE\\WOW6432Node\\Citrix\\IMA.*sample-xa02/s,
      'keys',
    ],
    ['Healthy XenApp servers', 'The permissions are correct', null],
    [
      'PVS cannot restart a server',
      'The other PVS servers may not control the service',
      /console on sample-pvs02 cannot/,
    ],
    ['A healthy PVS server', 'The permissions are correct', null],
  ],
  KB3170455: [
    ['Logs that vanish', 'The logs are on a drive that is discarded', /deletes 3 event logs on C:/],
    ['PrintBRM fails', 'A security fix blocks the drivers', /KB3170455 is installed/],
    ['A healthy image', 'The image has neither fault', null],
  ],
};

describe.skipIf(!lab)('guided repairs in the window', () => {
  test('the search finds each wizard, which reaches its causes from samples, and nothing from their healthy twins', async () => {
    const window = await openWindow();
    const { page, button, region } = window;
    for (const [query, samples] of Object.entries(walks)) {
      await window.go('Start');
      await page.getByRole('searchbox').fill(query);
      await page.keyboard.press('Enter');
      for (const [sample, conclusion, said, picture] of samples) {
        await button(sample).click();
        await button(/^Remove sample-/).waitFor();
        await button('Next').click();
        await button('Run', page.getByRole('main')).click();
        await expect.poll(() => region(conclusion).innerText(), { message: sample }).toContain('Sample data');
        if (said) await expect.poll(() => region(conclusion).innerText()).toMatch(said);
        const alarms = await region(conclusion)
          .locator('.findings')
          .getByLabel(/^(Critical|Warning)/)
          .count();
        expect(alarms > 0, sample).toBe(said !== null);
        if (picture) await window.inspect(`repair-${picture}`);
        await button('Start over').click();
        await button('Discard the answers').click();
      }
    }
    expect(window.complaints).toEqual([]);
  }, 180_000);

  test('one click checks every host', async () => {
    const window = await openWindow();
    await addHosts(window, [linuxHost(2), linuxHost(3)], 'Site');
    await window.go('Start');
    await window.inspect('start');
    await window.button(/^Health check/).click();
    await window.tab('Hosts and checks');
    expect(await window.page.getByRole('tabpanel').innerText()).toMatch(/127.0.0.2.*127.0.0.3/s);
    expect(await window.page.getByRole('main').innerText()).not.toContain('VDA registration');
  });
});
