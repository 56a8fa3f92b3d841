import { createRequire } from 'node:module';
import { join } from 'node:path';
import axe from 'axe-core';
import { _electron } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { root, scratchFolder } from './files';

/** In the page: waits until nothing in it has changed for a fifth of a second, or five seconds have passed. */
const settled = () =>
  new Promise((resolve) => {
    let timer = setTimeout(resolve, 200);
    const observer = new MutationObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(resolve, 200);
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    setTimeout(() => resolve(observer.disconnect()), 5000);
  });

/** Opens the real window, and closes it when the test ends. Only the system's file dialogs are stood in for. */
export async function openWindow({ home = scratchFolder().path, paths = [], env = {} } = {}) {
  const app = await _electron.launch({
    executablePath: createRequire(import.meta.url)('electron'),
    args: [root, ...paths],
    env: { ...process.env, JUMPBENCH_HOME: home, ...env },
  });
  onTestFinished(() => app.close().catch(() => {}));
  const page = await app.firstWindow();
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.setDefaultTimeout(20_000);
  await page.getByRole('heading', { level: 1 }).waitFor();

  /** Waits until the page has taken the scheme and every fade has ended: in mid-fade no colour is the real one. */
  async function emulate(media) {
    await page.emulateMedia(media);
    const look = () => ({
      colorScheme: document.documentElement.style.colorScheme,
      fades: document
        .getAnimations()
        .filter(({ playState, effect }) => playState === 'running' && effect.getTiming().iterations < Infinity).length,
    });
    await expect.poll(() => page.evaluate(look)).toEqual({ colorScheme: media.colorScheme, fades: 0 });
  }

  /** The serious faults that axe-core finds in a scheme. Only the colours differ in the dark one. */
  async function audit(colorScheme) {
    await emulate({ colorScheme });
    await page.evaluate(settled);
    await emulate({ colorScheme });
    // Fluent's focus sentinels are hidden and focusable by design.
    const { violations } = await page.evaluate(
      (options) => window.axe.run({ exclude: ['[data-tabster-dummy]'] }, { resultTypes: ['violations'], ...options }),
      colorScheme === 'dark' ? { runOnly: ['color-contrast'] } : {},
    );
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes: [first] }) => `${id}: ${first.html.slice(0, 200)} ${first.failureSummary}`);
  }

  const button = (name, within = page) => within.getByRole('button', { name, exact: typeof name === 'string' });
  return {
    app,
    page,
    home,
    /** Errors in the page's console, breaches of its content security policy included. */
    complaints,
    button,
    emulate,
    region: (name) => page.getByRole('region', { name, exact: true }),
    headline: () => page.getByRole('heading', { level: 1 }).innerText(),
    go: (screen) => button(screen, page.getByRole('navigation')).click(),
    tab: (name) => page.getByRole('tab', { name }).click(),
    menu: (id) => app.evaluate(({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(), id),
    willSaveTo: (filePath) =>
      app.evaluate(
        ({ dialog }, path) => Object.assign(dialog, { showSaveDialog: async () => ({ filePath: path }) }) && null,
        filePath,
      ),
    willOpen: (...filePaths) =>
      app.evaluate(
        ({ dialog }, paths) => Object.assign(dialog, { showOpenDialog: async () => ({ filePaths: paths }) }) && null,
        filePaths,
      ),

    /** Has axe-core check the screen, and a window's first in dark too. SCREENSHOTS=1 saves each, in both, in test-results. */
    async inspect(name) {
      const { SCREENSHOTS } = process.env;
      const isFirst = await page.evaluate('!window.axe');
      if (isFirst) await page.evaluate(axe.source);
      for (const colorScheme of SCREENSHOTS || isFirst ? ['dark', 'light'] : ['light']) {
        const faults = await audit(colorScheme);
        if (SCREENSHOTS) await page.screenshot({ path: join(root, 'test-results', `${name}-${colorScheme}.png`) });
        expect.soft(faults, `${name}, ${colorScheme}: ${faults[0]}`).toEqual([]);
      }
    },
  };
}

export async function addHosts({ page, go }, hosts, group) {
  await go('Hosts');
  await page.getByLabel('Paste hosts').fill(hosts.join('\n'));
  await page.getByLabel('Put them in the group').fill(group);
  await page.keyboard.press('Enter');
  await page.getByRole('checkbox', { name: hosts.at(-1), exact: true }).waitFor();
}

/** Drops real files on the page, through the browser's own input pipeline. */
export async function dropFilesAt({ page }, point, ...files) {
  // A drop on a dialog that is just going away would be lost with it.
  await page.getByRole('alertdialog').waitFor({ state: 'detached' });
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      ...point,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

export const dropFiles = (window, ...files) => dropFilesAt(window, { x: 600, y: 400 }, ...files);
