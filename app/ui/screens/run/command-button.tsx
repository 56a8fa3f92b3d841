import { Button } from '@fluentui/react-components';
import { type ReactElement, useState } from 'react';
import { commandOf, type ProbeRun } from '../../../core/report/command-line';
import { quoted } from '../../../core/report/remedy';
import { Modal } from '../../common/modal';
import { attempt, notify, useApp } from '../../state/app-state';

/** The same run for the terminal, or for a scheduled task. */
export function CommandButton({ run, isSmall }: { run: ProbeRun | null; isSmall?: boolean }): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  const { authentication, https, port, user } = useApp(({ stored }) => stored.settings.winrm);
  const needsConsent = useApp(({ catalogue }) =>
    catalogue.probes.some(({ id, effect }) => run?.probes.includes(id) && ['writes', 'load'].includes(effect)),
  );
  const words = [
    run && commandOf(run),
    authentication === 'Negotiate' && '--auth negotiate',
    https && '--https',
    port && `--port ${port}`,
    user && `--user ${quoted(user)}`,
    needsConsent && '--yes',
  ];
  const command = words.filter(Boolean).join(' ');

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(command);
    setIsOpen(false);
    notify('success', 'Copied the command.');
  }
  return (
    <>
      <Button size={isSmall ? 'small' : 'medium'} disabled={!run} onClick={() => setIsOpen(true)}>
        Command line…
      </Button>
      {isOpen && (
        <Modal
          title="This run as a command"
          confirm={{ label: 'Copy', onConfirm: () => attempt(copy) }}
          onCancel={() => setIsOpen(false)}
        >
          <pre>{command.length > 1500 ? `${command.slice(0, 1500)}…` : command}</pre>
          <p>
            It is written for PowerShell. In a scheduled task, add <code>--keep --fail-on incomplete</code>. Each run
            then appears in History, and the task fails unless the result is clear.
          </p>
        </Modal>
      )}
    </>
  );
}
