import { describe, expect, test } from 'vitest';
import { wizards } from '../../app/engine/registry';
import { lab } from '../support/lab';
import { addHosts, openWindow } from '../support/window';

/** Presses Tab until the focus is on the control of that name, and then that key. */
async function reach({ keyboard, evaluate }, name, key = 'Enter') {
  for (let presses = 0; presses < 80; presses++) {
    const focused = await evaluate(() => {
      const element = document.activeElement;
      return element.matches('button, input')
        ? element.ariaLabel || element.labels[0]?.textContent || element.textContent
        : '';
    });
    if (name.test(focused)) return keyboard.press(key);
    await keyboard.press('Tab');
  }
  throw new Error(`The keyboard does not reach ${name}.`);
}

describe.skipIf(!lab)('by keyboard alone', () => {
  test('every wizard is found and opened, and one is followed to its remedy and its end', async () => {
    const window = await openWindow();
    const { page, region } = window;
    const keys = { keyboard: page.keyboard, evaluate: (script) => page.evaluate(script) };
    for (const { symptom, first, steps } of wizards.toSorted(
      (a, b) => (a.id === 'image-checks') - (b.id === 'image-checks'),
    )) {
      await window.menu('search');
      await expect.poll(() => page.evaluate('document.activeElement.type')).toBe('search');
      await page.keyboard.insertText(symptom);
      await page.keyboard.press('Enter');
      await expect.poll(() => page.evaluate('document.activeElement.innerText')).toBe(steps[first].title);
      expect(
        await page.evaluate('document.querySelector("main").scrollWidth <= document.querySelector("main").clientWidth'),
      ).toBe(true);
    }
    await window.inspect('wizard-samples');
    // Only the probe takes this answer, and a sample runs none.
    await reach(keys, /^It imports printers/, 'Space');
    await reach(keys, /^Logs that vanish/);
    await window.button(/^Remove sample/).waitFor();
    await reach(keys, /^Next/);
    await reach(keys, /^Run$/);
    await region('Findings').waitFor();
    await reach(keys, /See the details/);
    expect(await region('Remedy').innerText()).toContain('Move-EventLog.ps1');
    await page.keyboard.press('Escape');
    await reach(keys, /^Next/);
    expect(await region('Summary').innerText()).toContain('It imports printers with PrintBRM: yes');
    await reach(keys, /^Finish/);
    await expect.poll(window.headline).toBe('What do you want to find out?');
    expect(await page.evaluate('document.activeElement.tagName')).toBe('MAIN');
  });

  test('a list of hosts is one stop, Ctrl+Enter goes on, and a host that is no PVS server gets no all-clear', async () => {
    const window = await openWindow();
    const { page, region } = window;
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await addHosts(
      window,
      Array.from({ length: 30 }, (_, i) => `pvs${i}`),
      'Farm',
    );
    await window.go('Start');
    await window.button(/^Targets boot slowly/).click();
    await region('Choose the PVS servers').waitFor();
    await press('Control+Enter', 'Tab', 'Tab', 'End', 'Space', 'Tab');
    expect(await page.getByRole('checkbox', { checked: true }).count()).toBe(1);
    expect(await page.getByRole('checkbox', { name: 'This machine' }).isChecked()).toBe(true);
    expect(await page.evaluate('document.activeElement.innerText')).toBe('Next');
    await window.inspect('wizard-hosts');
    await press('Control+Enter');
    await region('Check the servers').waitFor();
    await press('Control+Enter');
    await expect.poll(() => region('No server’s settings could be read').innerText()).toContain('not a PVS server');
  });

  test('the help is searched, and holds the manual', async () => {
    const window = await openWindow();
    await window.menu('help');
    await window.page.getByRole('searchbox').fill('applocker');
    await expect.poll(window.headline).toBe('Deployment');
    await window.inspect('help-search');
  });
});
