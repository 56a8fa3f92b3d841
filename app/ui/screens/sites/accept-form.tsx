import { Button, Field, Input } from '@fluentui/react-components';
import { type FormEvent, type ReactElement, useState } from 'react';
import { messageOf } from '../../../core/errors';
import { dayMs } from '../../../core/evidence/period';
import { asKnown, isCounted } from '../../../core/judging/review';
import type { Finding } from '../../../core/report/finding';
import { attempt, useApp } from '../../state/app-state';
import { accept } from '../../state/sites';

/** For a problem of a morning check, if its site has been added here. */
export function AcceptForm({ finding }: { finding: Finding }): ReactElement | null {
  const site = useApp(({ shown, stored }) =>
    stored.sites.find(({ address }) => address === shown?.result.settings.review?.site),
  );
  const [reason, setReason] = useState('');
  const [until, setUntil] = useState(() => new Date(Date.now() + 14 * dayMs).toISOString().slice(0, 10));
  const [fault, setFault] = useState('');
  if (!site || !isCounted(finding)) return null;
  const { address } = site;
  if (finding.standing === 'accepted')
    return (
      <div>
        <Button onClick={() => attempt(() => accept(address, asKnown(finding), null))}>Reopen</Button>
      </div>
    );

  function submit(event: FormEvent): void {
    event.preventDefault();
    accept(address, asKnown(finding), { reason, until }).catch((error) => setFault(messageOf(error)));
  }
  return (
    <details>
      <summary>Accept this problem for a while</summary>
      <form className="stack" onSubmit={submit}>
        <Field label="Reason" hint="It stays visible, and stops failing the check unless it grows worse.">
          <Input value={reason} onChange={(_, { value }) => setReason(value)} />
        </Field>
        <Field label="Until" validationMessage={fault || null}>
          <Input type="date" value={until} onChange={(_, { value }) => setUntil(value)} />
        </Field>
        <div>
          <Button type="submit" disabled={reason.trim() === ''}>
            Accept
          </Button>
        </div>
      </form>
    </details>
  );
}
