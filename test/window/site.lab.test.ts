import { describe, expect, test } from 'vitest';
import { exampleMachine, exampleSite, lostContact, switchedOff } from '../../app/sources/site/example';
import { controller } from '../site/stand-ins';
import { jumpbench } from '../support/cli';
import { scratchFolder } from '../support/files';
import { lab } from '../support/lab';
import { openWindow } from '../support/window';

describe.skipIf(!lab)('a site in the window', () => {
  test('the sample opens on a tile for each machine, and the wizards branch', async () => {
    const window = await openWindow();
    const { page, button, region } = window;
    await button('See a sample site').click();
    await expect.poll(window.headline).toMatch(/Finance cannot accept new sessions/);
    await expect.poll(() => region('The site').locator('.tile-row > *').count()).toBe(303);
    await window.inspect('site');
    expect(await region('Unregistered machines, from both sides').innerText()).toMatch(/vda007.*ContactLost.*trust/s);

    for (const [symptom, sample, conclusion, said] of [
      ['Users cannot reconnect', 'A site with a hidden', 'A session is stuck or hidden', /user42/],
      ['A certificate or licence', 'A gateway without', 'The certificate is not trusted', /gateway.example.com:443/],
    ]) {
      await window.go('Start');
      await page.getByRole('searchbox').fill(symptom);
      await button(new RegExp(`^${symptom}`), region('Matches'))
        .first()
        .click();
      await button(new RegExp(`^${sample}`)).click();
      if (symptom.startsWith('Users')) {
        await button(/^Remove sample-/).waitFor();
        await button('Next').click();
      }
      await button('Run', page.getByRole('main')).click();
      await expect.poll(() => region(conclusion).innerText()).toMatch(said);
      await window.inspect(`wizard-${symptom.split(' ')[1]}`);
    }
    expect(window.complaints).toEqual([]);
  });

  test('from adding a site, by its morning check and its groups, to a redacted export', async () => {
    const { env, become } = controller();
    const siteWith = (...changes) =>
      exampleSite(
        changes.map((one, i) => exampleMachine('', { name: `127.0.0.${i + 2}`, group: 'Payroll', ...one })),
        { name: 'Head office' },
      );
    become(siteWith({}, switchedOff, {}));
    const window = await openWindow({ home: env.JUMPBENCH_HOME, env });
    const { page, button, region } = window;
    await button('Add a site…').click();
    await page.getByLabel('Controller').fill('local');
    await page.getByText('What the morning check visits').click();
    await page.getByLabel('Leave out').fill('rds-licensing certificates');
    await window.inspect('site-add');
    await button('Add').click();
    await button('Morning check').click();
    await expect.poll(window.headline).toMatch(/No problem was found in 3 machines/);

    become(siteWith({}, switchedOff, lostContact));
    await window.go('Start');
    await window.inspect('site-start');
    await button('Morning check').click();
    await expect.poll(window.headline).toMatch(/^1 problem is new since the last check: 127.0.0.4/);
    await window.inspect('site-morning');
    await button(/New: 127.0.0.4/, region('New since the last check')).click();
    await page.getByText('Accept this problem').click();
    await page.getByLabel('Reason').fill('Jo rebuilds it');
    await window.inspect('site-accept');
    await button('Accept').click();
    await expect.poll(window.headline).toMatch(/^No problem is open, and 1 is accepted/);

    const path = scratchFolder().at('morning.html');
    await window.willSaveTo(path);
    await button('Share…').click();
    await page.getByRole('checkbox', { name: /^Redact/ }).check();
    await button('Save…').click();
    await page.getByText(`Saved ${path}`).waitFor();
    const { stdout } = await jumpbench(['analyze', path, '--json']);
    expect([stdout.includes('Accepted: '), stdout.match(/127\.0\.0|Payroll|rebuilds/i)]).toEqual([true, null]);

    await window.go('Start');
    await page.getByRole('searchbox').fill('127.0.0.4');
    await button(/^127.0.0.4\s*Host/, region('Matches')).click();
    await expect.poll(() => region('Latest problems').innerText()).toContain('127.0.0.4 is unregistered');

    await window.go('Hosts');
    await page.getByText('3 machines: ').click();
    await expect.poll(() => region('Machines').innerText()).toMatch(/127.0.0.3\s+off/);
    await window.inspect('site-hosts');
    await button('Check hosts').click();
    await page.getByRole('checkbox', { name: 'Payroll (3)' }).check();
    await button('Machines of Payroll').click();
    await window.inspect('site-run');
    await page.keyboard.press('Control+Enter');
    await page.getByText('Left out 1 machine for being off: 127.0.0.3.').waitFor();
    expect(window.complaints).toEqual([]);
  });
});
