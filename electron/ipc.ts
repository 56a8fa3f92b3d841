import { resolve } from 'node:path';
import { app, type BrowserWindow, ipcMain, nativeTheme } from 'electron';
import type { Reply, RunRequest } from '../app/engine/api';
import type { Events, Requests } from './channels';
import { chooseFiles, chooseSavePath, openDialogs, saveFilters } from './dialogs';
import type { EngineClient } from './engine-client';
import { pageUrl } from './page-protocol';
import { notePicked, wasPicked } from './picked-scripts';

type Handlers = {
  [Channel in keyof Requests]: (
    ...values: Parameters<Requests[Channel]>
  ) => ReturnType<Requests[Channel]> | Promise<ReturnType<Requests[Channel]>>;
};

function check(isValid: boolean): void {
  if (!isValid) throw new Error('The request was refused.');
}

const isKeyOf = (table: object, key: unknown): boolean => typeof key === 'string' && Object.hasOwn(table, key);

function unchosenScript(request: unknown): Reply | null {
  const script = (request as Partial<RunRequest> | undefined)?.parameters?.script;
  if (script === undefined || wasPicked(script)) return null;
  return { error: `Choose the file again: ${script} was not picked in Jumpbench on this machine.`, expected: true };
}

function launchPaths(): string[] {
  const words = process.argv.slice(1).filter((word) => !word.startsWith('-'));
  return words.map((word) => resolve(word)).filter((path) => path !== app.getAppPath());
}

/** Answers the window's own page and nothing else. The engine checks the content of each request against a schema. */
export function serveRequests(window: BrowserWindow, engine: EngineClient): void {
  const handlers: Handlers = {
    call(name, request) {
      check(typeof name === 'string' && !isKeyOf(saveFilters, name));
      return unchosenScript(request) ?? engine.call(name, request);
    },
    async saveAs(name, request, suggestedName) {
      check(isKeyOf(saveFilters, name) && typeof suggestedName === 'string');
      const refusal = unchosenScript(request);
      if (refusal) return refusal;
      const path = await chooseSavePath(window, name, suggestedName, Reflect.get(request, 'format'));
      return path === null ? { value: null } : engine.call(name, { ...request, path, force: true });
    },
    cancel: engine.cancel,
    async chooseFiles(purpose) {
      check(isKeyOf(openDialogs, purpose));
      const paths = await chooseFiles(window, purpose);
      if (purpose === 'script') paths.forEach(notePicked);
      return paths;
    },
    launchPaths,
    setTheme(theme) {
      check(['system', 'light', 'dark'].includes(theme));
      nativeTheme.themeSource = theme;
    },
  };

  for (const [channel, handler] of Object.entries(handlers)) {
    ipcMain.handle(channel, ({ senderFrame }, ...values) => {
      check(senderFrame === window.webContents.mainFrame && senderFrame.url === pageUrl);
      return Reflect.apply(handler, undefined, values);
    });
  }
}

export function sendEvent<Channel extends keyof Events>(
  window: BrowserWindow,
  channel: Channel,
  event: Events[Channel],
): void {
  if (!window.isDestroyed()) window.webContents.send(channel, event);
}
