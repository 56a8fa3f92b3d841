import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support/files';
import { lab } from '../support/lab';
import { openWindow } from '../support/window';

describe.skipIf(!lab)('what every wizard does', () => {
  test('it refuses a wrong answer where it is typed, takes new hosts in place, and asks before it starts over', async () => {
    const window = await openWindow();
    const { page, button, region } = window;
    await button(/How many users fit/).click();
    await page.getByLabel('CPU ceiling').fill('800');
    await button('Next').click();
    await expect.poll(() => region('Set the limits').innerText()).toContain('It must be from 1 to 100.');
    await window.inspect('wizard-wrong-answer');
    await page.getByLabel('CPU ceiling').fill('75');
    await button('Next').click();

    await page.getByRole('checkbox', { name: 'This machine' }).check();
    await button('Add hosts…').click();
    await page.getByLabel('Paste hosts').fill('vda01\nvda02');
    await button('Add hosts').click();
    const ticked = () => page.getByRole('checkbox', { name: /^vda|This machine/, checked: true }).count();
    await expect.poll(ticked).toBe(3);
    await window.inspect('wizard-new-hosts');

    await button('Start over').click();
    await button('Cancel').click();
    expect(await ticked()).toBe(3);
    await button('Start over').click();
    await button('Discard the answers').click();
    expect(await page.getByLabel('CPU ceiling').inputValue()).toBe('');
    expect(window.complaints).toEqual([]);
  });

  test('it keeps its files across a restart, and shows a finding’s events without leaving', async () => {
    const header = '"Time of Day","Process Name","PID","Operation","Path","Result","Detail"';
    const ended = '"9:00:01.0000000 AM","ledger.exe","7","Process Exit","","SUCCESS","Exit Status: -1073741819"';
    const opened = '"9:00:00.0000000 AM","ledger.exe","7","CreateFile","C:\\Ledger\\a.ini","SUCCESS",""';
    const path = scratchFolder().write('launch.csv', `${[header, opened, ended].join('\r\n')}\r\n`);
    async function restarted(earlier) {
      await earlier?.app.close();
      const window = await openWindow({ home: earlier?.home });
      await window.button(/An application fails to start/).click();
      return window;
    }
    const first = await restarted();
    await first.willOpen(path);
    await first.button('Add a snapshot or file…').click();
    await first.button('Remove launch.csv').waitFor();

    const second = await restarted(first);
    await second.button('Remove launch.csv').waitFor();
    await second.button('Next').click();
    await second.button('Run', second.page.getByRole('main')).click();
    await second.region('Findings').waitFor();

    const { page, button, region, inspect, complaints } = await restarted(second);
    await button(/ledger\.exe/, region('Findings'))
      .first()
      .click();
    await button('Show the events').click();
    await expect.poll(() => page.getByRole('dialog', { name: 'Events' }).innerText()).toContain('Process Exit');
    await inspect('wizard-events');
    await button('Back to the wizard').click();
    expect(await region('It crashed').isVisible()).toBe(true);
    expect(complaints).toEqual([]);
  });

  test('it shows a cause that a fleet shares once, with the rest a click away', async () => {
    const window = await openWindow();
    const { page, button, region } = window;
    await button(/A VDA won.t register/).click();
    await button('A fleet with three causes').click();
    await button(/^Remove sample-/).waitFor();
    await button('Next').click();
    await button('Run', page.getByRole('main')).click();
    const skewed = () => button(/clock/i, region('Findings')).count();
    await expect.poll(skewed).toBe(1);
    await region('Findings').scrollIntoViewIfNeeded();
    await window.inspect('wizard-fleet-findings');
    await page.getByText('Clocks: 5 more').click();
    await expect.poll(skewed).toBe(6);
  });
});
