import { messageOf } from '../../core/errors';
import type { MenuCommand } from '../../engine/api';
import { attempt, goTo, notify, useApp } from './app-state';
import { bridge, call } from './engine';
import { chooseAndOpen, openPaths, saveResult } from './results';
import { noteProgress, useRun } from './run-stage';

function obey(command: MenuCommand): void {
  if (useRun.getState().stage) return;
  if (command === 'open') attempt(() => chooseAndOpen('evidence'));
  else if (command === 'search') goTo('start', { wantsSearch: true });
  else if (command === 'save') attempt(saveResult);
  else if (command === 'share' && !useApp.getState().shown) notify('warning', 'There is no result to share yet.');
  else goTo(command);
}

/** Another window may have changed the hosts or the settings meanwhile. */
async function catchUp(): Promise<void> {
  const before = useApp.getState().stored;
  const { stored } = await call('loadStored', undefined);
  if (useApp.getState().stored === before && JSON.stringify(stored) !== JSON.stringify(before))
    useApp.setState({ stored });
}

export async function boot(): Promise<void> {
  bridge.onProgress(noteProgress);
  bridge.onMenu(obey);
  try {
    const [catalogue, { stored, notices }] = await Promise.all([
      call('catalogue', undefined),
      call('loadStored', undefined),
    ]);
    bridge.setTheme(stored.settings.theme);
    useApp.setState({ catalogue, stored });
    window.addEventListener('focus', () => attempt(catchUp));
    if (notices.length > 0) notify('warning', notices.join('\n'));
    await openPaths(await bridge.launchPaths());
  } catch (error) {
    notify('error', messageOf(error));
  }
}
