import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { exampleBoot, publishedBurst } from '../../app/sources/trace/examples/boot';
import { exampleCsv } from '../../app/sources/trace/examples/events';
import { exampleVhd, exampleVolume } from '../../app/sources/vdisk/example';
import { convert, MB } from '../support/disks';
import { scratchFolder } from '../support/files';
import { lab } from '../support/lab';
import { openWindow } from '../support/window';

describe.skipIf(!lab)('PVS in the window', () => {
  test('a disk is planned, its script saved, and its copy verified', async () => {
    const folder = scratchFolder();
    const data = { ...exampleVolume(2048, 64 * MB), [9 * MB]: randomBytes(MB) };
    const vhd = folder.write('Gold.vhd', exampleVhd({ id: 1, virtualBytes: 64 * MB, data }));
    const window = await openWindow();
    const { page, button, region } = window;
    const main = page.getByRole('main');
    async function add(path, within = main) {
      await window.willOpen(path);
      await button('Add a snapshot or file…', within).click();
      await button(/^Remove /, within).waitFor();
    }
    await window.inspect('start-wizards');
    await button(/A vDisk store/).click();
    await expect.poll(window.headline).toMatch(/^Desktop.2.avhd cannot boot/);
    await window.inspect('vdisk-store');

    await window.go('Start');
    await button(/Move a vDisk to VHDX/).click();
    await page.getByLabel('The Windows inside').fill('2008 R2');
    await add(vhd);
    await button('Next').click();
    await button('Run', main).click();
    await expect.poll(() => region('It can move').innerText()).toMatch(/Go: Gold.vhd.*◀ this case.*Convert-VHD -Path/s);
    await window.inspect('vdisk-plan');
    await window.willSaveTo(folder.at('plan.ps1'));
    await button('Save the script…').click();
    await expect.poll(() => existsSync(folder.at('plan.ps1'))).toBe(true);
    await window.inspect('vdisk-checklist');
    await button('Next').click();

    await add(vhd, region('Baseline'));
    await add(convert(vhd, 'vpc', folder.at('Copy.vhdx')), region('Candidate'));
    await button('Next').click();
    await button('Run', main).click();
    await expect
      .poll(() => region('The copy is identical').innerText())
      .toContain('Copy.vhdx is identical to Gold.vhd');

    await window.go('Compare');
    await add(vhd, region('Baseline'));
    await add(folder.write('Other.vhd', exampleVhd({ id: 2, virtualBytes: 64 * MB })), region('Candidate'));
    await button('Verify the copy').click();
    await expect.poll(window.headline).toMatch(/^Other.vhd differs from Gold.vhd in 3 ranges/);
    await window.inspect('vdisk-differs');
    expect(window.complaints).toEqual([]);
  });

  test('two boots compare, and the wizard goes from a trace to the calculator', async () => {
    const stages = [{ mtu: 1506, durationMs: 3000, reads: [32_768], everyMs: 30 }];
    const trace = scratchFolder().write(
      'boot.csv',
      exampleCsv(exampleBoot('192.0.2.21', stages, { ...publishedBurst, acknowledgeMs: 9 })),
    );
    const window = await openWindow();
    const { page, button, region } = window;
    const run = async () => {
      await button('Next').click();
      await button('Run', page.getByRole('main')).click();
    };
    await button(/Jumbo frames in a boot/).click();
    await page.locator('canvas').first().waitFor();
    await window.inspect('boot-comparison');

    await window.go('Start');
    await button(/Targets boot slowly/).click();
    await button('Skip').click();
    await window.willOpen(trace);
    await button('Add a snapshot or file…').click();
    await button('Remove boot.csv').waitFor();
    await run();
    await expect.poll(() => region('The network is slow').innerText()).toMatch(/takes 9 ms to acknowledge/);
    await button('Next').click();
    await page.getByLabel('I/O burst size, in KB').fill('45');
    await run();
    await expect
      .poll(() => region('Do not use that burst size').innerText())
      .toMatch(/Use 44 KB or less.*32 × 1,464 \+ 1,080/s);
    await window.inspect('boot-calculator');
    expect(window.complaints).toEqual([]);
  });
});
