import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exampleCsv } from '../../app/sources/trace/examples/events';
import { busyHost } from '../../scripts/dev/traces/busy-host.mjs';
import { writePml } from '../../scripts/dev/traces/write-pml.mjs';
import { scratchFolder } from '../support/files';
import { lab } from '../support/lab';
import { dropFiles, openWindow } from '../support/window';

const statusOf = (page) => () => page.getByRole('status').innerText();
const column = (window, n) => window.region('Events').locator(`tbody td:nth-child(${n})`).allInnerTexts();

describe.skipIf(!lab && process.platform !== 'win32')('traces in the window', () => {
  test('a logon: the waterfall, a finding’s events, the timeline, filters and SQL', async () => {
    const window = await openWindow();
    const { page, button, region } = window;
    const status = statusOf(page);
    await button(/A logon’s slow handler/).click();
    await expect
      .poll(window.headline)
      .toBe('Profile handlers took 5.36 s in the Create pass; 83% of that is DefaultAssociationsProfileHandler.');
    await page.locator('canvas').first().waitFor();
    await window.inspect('trace-handlers');
    await region('Handlers').evaluate((table) => table.scrollIntoView());
    await window.inspect('trace-handler-tables');

    await button(/WSE took 512 ms/).click();
    expect(await page.getByRole('dialog').innerText()).toMatch(/Windows Search.*-Handler 'WSE' -WhatIf/s);
    await window.inspect('trace-finding');
    await button('Show the events', page.getByRole('dialog')).click();
    await expect.poll(status).toMatch(/^3,074 of 309,113 events/);
    await expect.poll(async () => (await column(window, 8))[0]).toMatch(/ProfileNotification\\WSE$/);
    await region('Events').press('End');
    await expect.poll(async () => (await column(window, 6)).at(-1)).toBe('RegCloseKey');
    await window.inspect('trace-explore');

    await button('Clear filters').click();
    await page.getByLabel('Filter Operation').fill('=regsetkeysecurity');
    await expect.poll(status).toMatch(/^1,502 of/);
    await page.getByLabel('Filter PID').fill('many');
    await expect.poll(status).toMatch(/PID takes a number/);
    await button('Clear filters').click();
    await expect.poll(status).toMatch(/^309,113 of/);

    const { x, y, width } = await page.getByRole('img', { name: 'Events over time' }).boundingBox();
    await page.mouse.move(x + 0.5 * width, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + 0.6 * width, y + 20, { steps: 4 });
    await page.mouse.up();
    await expect.poll(status).toMatch(/^\d\d,\d{3} of 309,113 events 3,\d{3}.* to 3,\d{3}/);
    await expect.poll(async () => Number((await column(window, 2))[0])).toBeGreaterThan(3000);

    await window.tab('SQL');
    await page
      .getByLabel('SQL', { exact: true })
      .fill('SELECT class, count(*) AS n FROM trace_events GROUP BY ALL ORDER BY n');
    await button('Run the query').click();
    expect(await region('2 rows').innerText()).toMatch(/file\s+9445\s+registry\s+299668/);
    await window.inspect('trace-sql');
    await page
      .getByLabel('SQL', { exact: true })
      .fill('SELECT count(*) FROM trace_events a, trace_events b, range(9999) c WHERE a.seq + b.seq + c.range < 0');
    await button('Run the query').click();
    await page.waitForTimeout(300);
    await button('Cancel').click();
    expect(await page.getByRole('alert').innerText()).toBe('The query was cancelled.');
    expect(window.complaints).toEqual([]);
  });

  test('two traces: the gap is ranked, a bar leads to its events, and a saved result keeps all but them', async () => {
    const window = await openWindow();
    const { page, button, region } = window;
    await button(/Group Policy, patched and not/).click();
    await expect.poll(window.headline).toMatch(/6\.55 s longer \(3\.85×\); 6\.48 s of that is registry calls/);
    const chart = page.getByRole('figure', { name: 'What explains the difference' }).locator('canvas').first();
    await chart.waitFor();
    await window.inspect('trace-gap');
    await window.tab('The difference by key or folder');
    await region('The difference by key or folder').evaluate((table) => table.scrollIntoView());
    await window.inspect('trace-gap-table');

    await chart.click({ position: { x: 600, y: 16 } });
    await expect.poll(statusOf(page)).toMatch(/^14,000 of .*RegOpenKey/);
    expect(await page.getByLabel('File', { exact: true }).inputValue()).toBe('1');
    await window.tab('Where the time went');
    await page.locator('canvas').first().waitFor();
    await window.inspect('trace-summary');

    const saved = scratchFolder().at('gap.jbench');
    await window.willSaveTo(saved);
    await window.menu('save');
    await page.getByText(`Saved ${saved}`).waitFor();
    await window.app.close();
    expect(
      readdirSync(join(window.home, 'scratch'), { recursive: true }).filter((name) => /duckdb/.test(name)),
    ).toEqual([]);

    const later = await openWindow({ paths: [saved] });
    await later.button('Swap sides').click();
    await expect.poll(later.headline).toMatch(/6\.55 s less/);
    await later.tab('Explore');
    await later.page.getByText('The events are not loaded').waitFor();
    expect([...window.complaints, ...later.complaints]).toEqual([]);
  });

  test('a large file shows its progress and can be cancelled, and a dropped PML scrolls to its last event', async () => {
    const folder = scratchFolder();
    writePml(folder.at('small.pml'), busyHost(0, 5000));
    const rows = exampleCsv([...busyHost(0, 20_000)].map((event) => ({ ...event, detail: '' })));
    folder.write('large.csv', rows.repeat(100));
    const window = await openWindow();
    const { page } = window;

    await dropFiles(window, folder.at('small.pml'));
    await expect.poll(window.headline).toMatch(/^5,000 calls took/);
    await dropFiles(window, folder.at('large.csv'));
    await page
      .getByRole('alertdialog', { name: 'Reading files' })
      .getByText(/Reading, \d+%/)
      .waitFor();
    await page.keyboard.press('Escape');
    expect(await page.getByRole('alert').innerText()).toContain('large.csv: Cancelled');

    await window.tab('Explore');
    await expect.poll(statusOf(page)).toMatch(/^5,000 of/);
    await page.locator('.event-bar').evaluate((bar) => bar.scrollTo(0, bar.scrollHeight));
    await expect.poll(async () => (await column(window, 1)).at(-1)).toBe('5000');
    await window.button('Duration, ms').click();
    await expect.poll(async () => (await column(window, 7))[0]).toBe('0.0409');
    expect(window.complaints).toEqual([]);
  });
});
