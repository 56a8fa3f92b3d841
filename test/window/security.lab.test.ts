import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/files';
import { closedPort, lab } from '../support/lab';
import { speculationOutput } from '../support/speculation-output';
import { addHosts, dropFiles, openWindow } from '../support/window';

describe.skipIf(!lab && process.platform !== 'win32')('the window’s guards', () => {
  test('the page is sandboxed and isolated, runs no inline script, and reaches no server', async () => {
    const visits = [];
    const server = createServer((request, response) => response.end(String(visits.push(request.url)))).listen(
      0,
      '127.0.0.1',
    );
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${server.address().port}/`;

    const { app, page, home } = await openWindow();
    const preferences = await app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    );
    expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
    expect(await app.evaluate((electron) => electron.app.getPath('sessionData'))).toBe(join(home, 'window'));

    const seen = await page.evaluate(async (target) => {
      document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.ranInline = true' }));
      new Image().src = target;
      const fetched = await fetch(target).then(
        () => true,
        () => false,
      );
      const opened = window.open(target) !== null;
      location.href = target;
      await new Promise((resolve) => setTimeout(resolve, 300));
      return { node: typeof require, inline: 'ranInline' in window, fetched, opened, at: location.href };
    }, url);
    expect(seen).toEqual({
      node: 'undefined',
      inline: false,
      fetched: false,
      opened: false,
      at: 'jumpbench://app/index.html',
    });
    expect(visits).toEqual([]);
  });

  test('requests are validated: no path to write, no unknown operation, no probe but by id', async () => {
    const { page } = await openWindow();
    const path = scratchFolder().at('written.ps1');
    const ask = (name, request) =>
      page.evaluate(
        ([n, r]) =>
          window.jumpbench.call(n, r).then(
            ({ error }) => error,
            ({ message }) => message,
          ),
        [name, request],
      );
    const local = { all: { hosts: ['local'] } };

    expect(await ask('saveCollector', { path, probes: ['host'] })).toContain('refused');
    expect(existsSync(path)).toBe(false);
    expect(await ask('constructor', {})).toContain('There is no operation');
    expect(await ask('run', { probes: ['../remedies/Enable-Mitigation.ps1'], inputs: local })).toContain(
      'There is no probe',
    );
    expect(await ask('run', { probes: 'host', inputs: local })).toContain('not valid');
    const script = scratchFolder().write('unchosen.ps1', '1');
    expect(
      await ask('run', { probes: ['task-benchmark'], parameters: { script }, consent: true, inputs: local }),
    ).toContain('Choose the file again');
  });

  test('markup in a host’s name stays text', async () => {
    const name = '<img src=x onerror=alert(1)>';
    const window = await openWindow();
    await dropFiles(
      window,
      scratchFolder().write('out.csv', `PSComputerName,BTIHardwarePresent,BTIWindowsSupportEnabled\n${name},True,True`),
    );
    await window.page.getByRole('columnheader', { name }).waitFor();
    expect(await window.page.locator('img').count()).toBe(0);
  });

  test('a password is asked for at each run, and is nowhere in the data folder afterwards', async () => {
    const password = 'correct-horse-9f2c';
    const window = await openWindow();
    await window.go('Settings');
    await window.page.getByLabel('User name').fill('CORP\\admin');
    await addHosts(window, [`127.0.0.1:${await closedPort()}`], 'Lab');
    await window.button('Check hosts').click();
    await window.page.getByRole('checkbox', { name: 'Lab (1)' }).check();
    await window.button('Run probes').click();
    await window.page.getByLabel('Password for CORP\\admin').fill(password);
    await window.inspect('password');
    await window.page.keyboard.press('Enter');
    await window.page.getByRole('list', { name: 'Errors' }).waitFor();
    await window.app.close();

    const files = readdirSync(window.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const contents = files.map((entry) => readFileSync(join(entry.parentPath, entry.name)));
    expect(contents.some((bytes) => bytes.includes('CORP'))).toBe(true);
    expect(contents.some((bytes) => bytes.includes(password) || bytes.includes(password, 'utf16le'))).toBe(false);
  });

  test('after the engine is killed, the next request starts another', async () => {
    const window = await openWindow();
    const engines = () =>
      window.app.evaluate(({ app }) =>
        app
          .getAppMetrics()
          .filter(({ name }) => name === 'Jumpbench engine')
          .map(({ pid }) => pid),
      );
    process.kill((await engines())[0], 'SIGKILL');
    await expect.poll(engines).toEqual([]);
    await dropFiles(window, scratchFolder().write('out.txt', speculationOutput()));
    await expect.poll(window.headline, { timeout: 10_000 }).toMatch(/Not mitigated/);
  });
});
