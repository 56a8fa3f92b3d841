import { Button } from '@fluentui/react-components';
import { type ReactElement, useState } from 'react';
import type { Jump } from '../../../core/evidence/table';
import type { RunAnswer } from '../../../core/wizards/wizard';
import type { Result } from '../../../engine/api';
import { Dialog } from '../../common/dialog';
import { attempt } from '../../state/app-state';
import { hasEvents, type Jumper, narrowTo, useExplore } from '../../state/explore';
import { holdResult } from '../../state/results';
import { alone, work } from '../../state/run-stage';
import { ExploreTab } from '../explore/explore-tab';

/** Shows a finding's events over the wizard. A restart unloads them, and then the run's files are read again. */
export function useEvents(result: Result, { files }: RunAnswer): { jumper: Jumper; dialog: ReactElement | null } {
  const [isOpen, setIsOpen] = useState(false);
  const [withEvents, setWithEvents] = useState(result);
  const close = (): void => setIsOpen(false);

  async function show(jump: Jump, origin: string | null): Promise<void> {
    await holdResult(withEvents);
    if (files && useExplore.getState().tables.length === 0) {
      const again = await alone(() => work('Reading the files again', files, true));
      if (!again || again.cancelled) return;
      setWithEvents(again.result);
      await holdResult(again.result);
    }
    await narrowTo(jump, origin);
    setIsOpen(true);
  }
  return {
    jumper: (origin) => (hasEvents(result.tables, origin) ? (jump) => attempt(() => show(jump, origin)) : undefined),
    dialog: isOpen ? (
      <Dialog className="modal wizard-events" aria-label="Events" onDismiss={close}>
        <header className="row">
          <h2 className="grow">Events</h2>
          <Button onClick={close}>Back to the wizard</Button>
        </header>
        <ExploreTab />
      </Dialog>
    ) : null,
  };
}
