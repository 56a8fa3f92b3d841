import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support/files';
import { lab } from '../support/lab';
import { addHosts, dropFiles, dropFilesAt, openWindow } from '../support/window';

describe.skipIf(!lab)('the daily desk', () => {
  test('a selection is saved and run, its host is found and has a page, and files land where they fall', async () => {
    const window = await openWindow();
    const { page, button, region } = window;
    async function search(text) {
      await window.menu('search');
      await expect.poll(() => page.evaluate('document.activeElement.type')).toBe('search');
      await page.keyboard.insertText(text);
    }
    await window.inspect('desk-start');
    await search('health check');
    await expect.poll(() => region('Matches').getByRole('button').first().innerText()).toMatch(/^Health check\s+Task/);
    await window.inspect('desk-search');

    await addHosts(window, ['local'], 'Lab');
    await window.go('Run');
    expect(await button('Run probes').isDisabled()).toBe(true);
    await page.getByRole('checkbox', { name: 'Lab (1)' }).check();
    await button('Save this selection…').click();
    await page.getByLabel('Name').fill('Weekly');
    await page.keyboard.press('Enter');
    await page.getByRole('checkbox', { name: 'Lab (1)' }).uncheck();
    await button('Weekly').click();
    await window.inspect('desk-run');
    await button('Run probes').click();
    await button('Share…').waitFor();
    await button('Command line…').click();
    expect(await page.locator('dialog pre').innerText()).toBe("jumpbench probe mitigations host --host 'local'");
    await page.keyboard.press('Escape');

    await search('local');
    await button(/^local\s+Host/, region('Matches')).click();
    await expect.poll(() => region('Details').innerText()).toContain('Debian');
    await window.inspect('desk-host');
    await button('Compare with…').click();
    expect(await region('Candidate').getByRole('checkbox', { name: 'local', exact: true }).isChecked()).toBe(true);

    const rows = Array.from({ length: 30 }, (_, i) => `2026-03-02 09:${10 + i}:00,vda1,${20 + i}`);
    const path = scratchFolder().write('load.csv', ['Time,Host,CPU %', ...rows].join('\n'));
    const { x, y } = await region('Baseline').boundingBox();
    await dropFilesAt(window, { x: x + 20, y: y + 20 }, path);
    await button('Remove load.csv', region('Baseline')).waitFor();

    await window.go('Start');
    await dropFiles(window, path);
    await window.inspect('desk-columns');
    await button('Use and remember').click();
    await page.getByText('Its columns were guessed').waitFor({ state: 'detached' });
    await button('Change the time zone…').click();
    await page.getByLabel('The time zone').selectOption('Asia/Tokyo');
    await button('Read again').click();
    await button('Change the time zone…').waitFor({ state: 'detached' });
    expect(window.complaints).toEqual([]);
  });
});
