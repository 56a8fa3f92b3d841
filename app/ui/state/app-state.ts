import { create } from 'zustand';
import { messageOf } from '../../core/errors';
import { inWindowWords } from '../../core/evidence/open-settings';
import type { Catalogue, Result, Stored } from '../../engine/api';
import { call } from './engine';

export type Screen =
  'start' | 'hosts' | 'host' | 'run' | 'compare' | 'result' | 'share' | 'history' | 'wizard' | 'help' | 'settings';

export interface Notice {
  intent: 'error' | 'warning' | 'success';
  text: string;
  undo?(): void;
}

export interface AppState {
  catalogue: Catalogue;
  stored: Stored;
  screen: Screen;
  /** The wizard under way, and the help page last shown. */
  wizardId: string | null;
  helpTopic: string;
  /** The host whose page was last shown. */
  hostName?: string;
  /** The search box is to take the keyboard. */
  wantsSearch?: boolean;
  shown: { result: Result; savedAs: string | null } | null;
  /** Empty for the result's first. */
  resultTab: string;
  notice: Notice | null;
}

/** Empty until `boot` has heard from the engine. No screen is drawn before then. */
export const useApp = create<AppState>(
  () =>
    ({ screen: 'start', wizardId: null, helpTopic: 'overview', shown: null, resultTab: '', notice: null }) as AppState,
);

export function goTo(screen: Screen, changes: Partial<AppState> = {}): void {
  useApp.setState({ screen, notice: null, ...changes });
}

export function notify(intent: Notice['intent'], text: string, undo?: () => void): void {
  useApp.setState({ notice: { intent, text, undo } });
}

export function clearNotice(): void {
  useApp.setState({ notice: null });
}

/** Runs an action of the admin's, and shows its error if it fails. */
export function attempt(action: () => Promise<unknown>): void {
  action().catch((error) => notify('error', inWindowWords(messageOf(error))));
}

/** Shows the change at once. The engine applies it to the file, which may also hold what another window has changed. */
export function remember<Name extends keyof Stored>(name: Name, after: Stored[Name]): void {
  const held = (): Stored[Name] => useApp.getState().stored[name];
  const hold = (data: unknown): void => useApp.setState(({ stored }) => ({ stored: { ...stored, [name]: data } }));
  const before = held();
  hold(after);
  attempt(async () => {
    const saved = await call('editStored', { name, before, after });
    if (held() === after && JSON.stringify(saved) !== JSON.stringify(after)) hold(saved);
  });
}
