import { Button, Input } from '@fluentui/react-components';
import { PersonSearchRegular } from '@fluentui/react-icons';
import { type FormEvent, type ReactElement, useState } from 'react';
import { attempt, useApp } from '../../state/app-state';
import { runAndShow } from '../../state/runs';

/** The last week in a site, for one user or for all. */
export function UserSearch({ address }: { address: string }): ReactElement {
  const probes = useApp((state) => state.catalogue.usualProbes);
  const [name, setName] = useState('');
  const inputs = { all: { hosts: [address] } };
  function submit(event: FormEvent): void {
    event.preventDefault();
    attempt(() => runAndShow({ probes: probes.user, parameters: { user: name.trim() }, inputs }));
  }
  return (
    <form className="row" onSubmit={submit}>
      <Input
        className="grow"
        aria-label="A user’s name"
        placeholder="A user’s account, UPN or full name"
        contentBefore={<PersonSearchRegular />}
        value={name}
        onChange={(_, { value }) => setName(value)}
      />
      <Button type="submit" disabled={name.trim() === ''}>
        Find the user
      </Button>
      <Button onClick={() => attempt(() => runAndShow({ probes: probes.week, parameters: {}, inputs }))}>
        Everyone’s last 7 days
      </Button>
    </form>
  );
}
