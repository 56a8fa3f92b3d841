import { describe, expect, test } from 'vitest';
import { jumpbench, valuesOf } from '../support/cli';
import { scratchFolder } from '../support/files';
import { closedPort, commandLines, holdWine, lab, linuxHost, silentPort, wineHost } from '../support/lab';
import { addHosts, openWindow } from '../support/window';

describe.skipIf(!lab)('the window, against the lab', () => {
  test('an admin pastes hosts, compares two groups, saves the result and reopens it', async () => {
    await holdWine();
    const closed = `ssh://127.0.0.1:${await closedPort()}`;
    const silent = `ssh://127.0.0.1:${await silentPort()}`;
    const window = await openWindow();
    const { page, button, region } = window;

    await addHosts(window, [wineHost(2), linuxHost(3), closed], 'Unpatched');
    await addHosts(window, [wineHost(4), silent], 'Patched');
    await window.inspect('hosts');
    await button('Compare groups').click();
    await page.getByLabel('Rounds per host').fill('2');
    await window.inspect('compare');
    await button('Run and compare').click();

    // Benchmarks ask first, and show who is on each host.
    const consent = page.getByRole('alertdialog', { name: 'Run benchmarks on these hosts?' });
    await consent.waitFor({ timeout: 60_000 });
    const rowOf = (within, host) => within.getByRole('row').filter({ has: page.getByText(host, { exact: true }) });
    expect(await rowOf(consent, wineHost(2)).innerText()).toMatch(/user session/);
    expect(await rowOf(consent, closed).innerText()).toContain('Connection refused');
    await window.inspect('consent');
    await button('Run benchmarks').click();

    const progress = page.getByRole('alertdialog', { name: 'Probing hosts' });
    await rowOf(progress, closed).getByText('Connection refused').waitFor();
    await window.inspect('progress');
    await button('Save snapshot…').waitFor({ timeout: 90_000 });

    const errors = await page.getByRole('list', { name: 'Errors' }).getByRole('listitem').allInnerTexts();
    expect(errors).toEqual([
      expect.stringContaining(`${closed}: Connection refused`),
      expect.stringContaining(`${silent}: Timed out while connecting`),
    ]);
    expect(
      await region('Timings')
        .getByRole('row', { name: /Create 1,000 registry values in HKCU/ })
        .innerText(),
    ).toMatch(/ms.*ms.*×.*× to .*×.*these hosts only/s);
    expect(
      await region('What else differs')
        .getByRole('row', { name: /Operating system/ })
        .innerText(),
    ).toMatch(/Debian.*Could explain a gap/s);
    await page.locator('canvas').first().waitFor();
    await window.inspect('result-comparison');

    await window.tab('Hosts and checks');
    const grid = await region('CPU mitigations').innerText();
    for (const words of [/not measured/i, /Mitigated|Not affected/, /Connection refused/, /Timed out while connecting/])
      expect(grid).toMatch(words);
    expect(await region('Registry speed').innerText()).toContain('No registry');
    await window.inspect('result-grid');

    await window.tab('Notes');
    await page.getByRole('textbox', { name: 'Notes' }).fill('Before change 4711');
    const saved = scratchFolder().at('story.jbench');
    await window.willSaveTo(saved);
    await window.menu('save');
    await page.getByText(`Saved ${saved}`).waitFor();
    await window.inspect('result-notes');
    const headline = await window.headline();
    expect(window.complaints).toEqual([]);
    await window.app.close();

    const later = await openWindow({ home: window.home });
    await later.inspect('start-recent');
    await later
      .region('Recent work')
      .getByRole('button', { name: /story\.jbench/ })
      .click();
    await expect.poll(later.headline).toBe(headline);
    await later.tab('Notes');
    expect(await later.page.getByRole('textbox', { name: 'Notes' }).inputValue()).toBe('Before change 4711');
    await later.go('Hosts');
    expect(await later.page.getByRole('row', { name: wineHost(4) }).innerText()).toContain('Patched');

    const { json } = await jumpbench(['analyze', saved, '--json']);
    expect(json.headline).toBe(headline);
    expect(Object.keys(valuesOf(json, 'host.os')).sort()).toEqual([wineHost(2), linuxHost(3), wineHost(4)].sort());
  });

  test('cancelling a run keeps what had finished, and leaves no ssh behind', async () => {
    const port = await silentPort();
    const window = await openWindow();
    await addHosts(window, ['local', `ssh://127.0.0.1:${port}`], 'Lab');
    await window.button('Check hosts').click();
    await window.page.getByRole('checkbox', { name: 'Lab (2)' }).check();
    await window.inspect('run');
    await window.button('Run probes').click();
    await window.page.getByRole('alertdialog').getByText('Done').waitFor();
    await window.page.keyboard.press('Escape');

    expect(await window.page.getByRole('list', { name: 'Errors' }).innerText()).toContain('Cancelled');
    expect(await window.region('CPU mitigations').innerText()).toMatch(/Mitigated|Not affected/);
    await expect.poll(() => commandLines().filter((line) => line.includes(`-p ${port}`))).toEqual([]);
  });

  test('the wizard goes back, skips, resumes after a restart, branches on the evidence and sums up', async () => {
    const first = await openWindow();
    await addHosts(first, [linuxHost(2)], 'Before');
    await addHosts(first, [linuxHost(3)], 'After');
    await first.go('Start');
    await first.button(/What did the patch cost us/).click();
    await first.region('Choose the two sides').waitFor();
    await first.inspect('wizard-sides');
    await first.button('Next').click();
    await first.button('Back').click();
    expect(
      await first
        .region('Baseline')
        .getByRole('checkbox', { name: linuxHost(2) })
        .isChecked(),
    ).toBe(true);
    await first.button('Next').click();
    await first.inspect('wizard-run');
    await first.button('Run', first.page.getByRole('main')).click();
    // Both lab hosts are one kernel.
    await first.region('The sides have the same mitigations').waitFor({ timeout: 60_000 });
    await first.button('Next').click();
    await first.region('Time a task of your own').waitFor();
    await first.inspect('wizard-file');
    await first.app.close();

    const window = await openWindow({ home: first.home });
    const { page, button } = window;
    await button(/Resume where you left off/).click();
    await button('Skip').click();
    await button('Run', page.getByRole('main')).click();
    await button('Run benchmarks').click({ timeout: 60_000 });
    await page.getByRole('figure').waitFor({ timeout: 120_000 });
    await window.inspect('wizard-conclusion');
    await button('Next').click();
    await window.region('Compare their load').waitFor();
    await button('Skip').click();

    const summary = await window.region('Summary').innerText();
    expect(summary).toContain(`${linuxHost(2)} against ${linuxHost(3)}`);
    expect(summary).toMatch(/Time a task of your own\s+Skipped/);
    await expect.poll(() => button('Open the result').isEnabled()).toBe(true);
    await window.inspect('wizard-summary');
    await button('Open the result').click();
    expect(await window.region('Timings').innerText()).toContain('100,000 system calls');
    await window.go('Wizard');
    await button('Finish').click();
    expect(await button(/Resume/).count()).toBe(0);
    expect([...first.complaints, ...window.complaints]).toEqual([]);
  });
});
