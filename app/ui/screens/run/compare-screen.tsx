import type { ReactElement } from 'react';
import { useApp } from '../../state/app-state';
import { useCompareForm } from './forms';
import { RunForm } from './run-form';
import { sidesProblem, startingSides } from './selections';
import { SidesPicker } from './sides-picker';

export default function CompareScreen(): ReactElement {
  const known = useApp((state) => state.stored.hosts);
  const usual = useApp((state) => state.catalogue.usualProbes.compare);
  const { sides: chosen, choice } = useCompareForm();
  const sides = startingSides(chosen, known);
  return (
    <RunForm
      title="Compare two sides"
      verb="Run and compare"
      inputs={sides}
      inputProblem={sidesProblem(sides)}
      choice={choice ?? { probes: usual, parameters: {} }}
      onChoice={(next) => useCompareForm.setState({ choice: next })}
    >
      <SidesPicker value={sides} onChange={(next) => useCompareForm.setState({ sides: next })} />
    </RunForm>
  );
}
