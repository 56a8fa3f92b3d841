import { FluentProvider } from '@fluentui/react-components';
import { type ComponentType, lazy, type ReactElement, Suspense, useEffect } from 'react';
import { StartScreen } from '../screens/start/start-screen';
import { type Screen, useApp } from '../state/app-state';
import { useRun } from '../state/run-stage';
import { DropTarget } from './drop-target';
import { ErrorBoundary } from './error-boundary';
import { Navigation } from './navigation';
import { NoticeBar } from './notice-bar';
import { useTheme } from './theme';
import './shell.css';

// Only the start page is loaded up front, so that the window is usable sooner.
const screens: Record<Screen, ComponentType> = {
  start: StartScreen,
  hosts: lazy(() => import('../screens/hosts/hosts-screen')),
  host: lazy(() => import('../screens/hosts/host-screen')),
  run: lazy(() => import('../screens/run/run-screen')),
  compare: lazy(() => import('../screens/run/compare-screen')),
  result: lazy(() => import('../screens/result/result-screen')),
  share: lazy(() => import('../screens/share/share-screen')),
  history: lazy(() => import('../screens/history/history-screen')),
  wizard: lazy(() => import('../screens/wizard/wizard-screen')),
  help: lazy(() => import('../screens/help/help-screen')),
  settings: lazy(() => import('../screens/settings/settings-screen')),
};

const RunDialog = lazy(() => import('../screens/run/run-dialog'));

/** When the control that led to a screen is gone, the keyboard goes on from that screen's top. */
function takeLostFocus(main: HTMLElement | null): void {
  if (document.activeElement === document.body) main?.focus({ preventScroll: true });
}

export function App(): ReactElement {
  const { theme, dark } = useTheme();
  const ready = useApp((state) => state.catalogue !== undefined);
  const screen = useApp((state) => state.screen);
  const stage = useRun(({ stage, progress }) =>
    stage?.type === 'working' && stage.quiet && Object.keys(progress).length === 0 ? null : stage,
  );
  const Current = screens[screen];

  useEffect(() => {
    document.documentElement.style.colorScheme = dark ? 'dark' : 'light';
  }, [dark]);

  // A control can also go while its screen stays, as a dialog's opener does.
  useEffect(() => {
    const onKeyDown = (): void => takeLostFocus(document.querySelector('main'));
    document.addEventListener('keydown', onKeyDown, true);
    return () => document.removeEventListener('keydown', onKeyDown, true);
  }, []);

  return (
    <FluentProvider theme={theme}>
      <div className="shell">
        <Navigation />
        <div className="shell-content">
          <NoticeBar />
          <main key={screen} ref={takeLostFocus} tabIndex={-1}>
            <ErrorBoundary>
              <Suspense>{ready && <Current />}</Suspense>
            </ErrorBoundary>
          </main>
        </div>
      </div>
      <Suspense>{stage && <RunDialog stage={stage} />}</Suspense>
      {ready && <DropTarget />}
    </FluentProvider>
  );
}
