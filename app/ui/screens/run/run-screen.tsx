import type { ReactElement } from 'react';
import { useApp } from '../../state/app-state';
import { useRunForm } from './forms';
import { RunForm } from './run-form';
import { SavedRuns } from './saved-runs';
import { SelectionPicker } from './selection-picker';
import { isEmpty, stillKnown } from './selections';

export default function RunScreen(): ReactElement {
  const { hosts: known, sites } = useApp((state) => state.stored);
  const usual = useApp((state) => state.catalogue.usualProbes.run);
  const { selection, choice } = useRunForm();
  const all = selection
    ? stillKnown(selection, known)
    : { hosts: known.length + sites.length > 0 ? [] : ['local'], paths: [] };
  return (
    <RunForm
      title="Check hosts"
      verb="Run probes"
      inputs={{ all }}
      inputProblem={isEmpty(all) ? 'Choose a host.' : null}
      choice={choice ?? { probes: usual, parameters: {} }}
      onChoice={(next) => useRunForm.setState({ choice: next })}
    >
      <SavedRuns hosts={all.hosts} choice={choice ?? { probes: usual, parameters: {} }} />
      <SelectionPicker
        label="Hosts to check"
        heading="Hosts"
        selection={all}
        onChange={(next) => useRunForm.setState({ selection: next })}
      />
    </RunForm>
  );
}
