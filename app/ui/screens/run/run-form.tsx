import { Button } from '@fluentui/react-components';
import { PlayFilled } from '@fluentui/react-icons';
import { type ReactElement, type ReactNode, useEffect } from 'react';
import type { Selection } from '../../../core/wizards/wizard';
import { attempt, notify, useApp } from '../../state/app-state';
import { saveAs } from '../../state/engine';
import { runAndShow } from '../../state/runs';
import { CommandButton } from './command-button';
import type { ProbeChoice } from './forms';
import { ProbePicker, parametersFor } from './probe-picker';
import type { Sides } from './selections';

interface RunFormProps {
  title: string;
  verb: string;
  inputs: { all: Selection } | Sides;
  /** Why the inputs will not do yet. */
  inputProblem: string | null;
  choice: ProbeChoice;
  onChoice(choice: ProbeChoice): void;
  /** The pickers for the inputs. */
  children: ReactNode;
}

export function RunForm({ title, verb, inputs, inputProblem, choice, onChoice, children }: RunFormProps): ReactElement {
  const catalogue = useApp((state) => state.catalogue);
  const wanted = parametersFor(choice, catalogue);
  const given = Object.entries(choice.parameters).filter(
    ([name, value]) => value !== '' && wanted.some((info) => info.name === name),
  );
  const chosen = { probes: choice.probes, parameters: Object.fromEntries(given) };

  const missing = wanted.find((info) => info.default === null && !chosen.parameters[info.name]);
  const probeProblem =
    choice.probes.length === 0 ? 'Choose what to find out.' : missing ? `Still needed: ${missing.description}.` : null;
  const hasHosts = Object.values<Selection>(inputs).some(({ hosts }) => hosts.length > 0);
  const problem = inputProblem ?? (hasHosts ? probeProblem : null);

  const areTwoDisks =
    'baseline' in inputs &&
    !hasHosts &&
    Object.values<Selection>(inputs).every(
      ({ paths }) => paths.length === 1 && /\.(a?vhdx?|raw|img)$/i.test(String(paths)),
    );

  const run = (verify = false): Promise<void> =>
    runAndShow({ ...(hasHosts ? chosen : { probes: [], parameters: {} }), inputs, verify });

  // The button is some thirty tab stops away.
  useEffect(() => {
    function onKeyDown({ key, ctrlKey, repeat }: KeyboardEvent): void {
      if (key === 'Enter' && ctrlKey && !repeat && problem === null && !document.querySelector('dialog[open]'))
        attempt(run);
    }
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  });

  async function exportCollector(): Promise<void> {
    const path = await saveAs('saveCollector', { ...chosen, consent: true }, 'jumpbench-collector');
    if (path)
      notify(
        'success',
        `Saved ${path}. Run it on a host that remoting cannot reach, then drop the file that it writes on this window.`,
      );
  }

  return (
    <div className="page">
      <h1>{title}</h1>
      {children}
      <ProbePicker
        hosts={Object.values<Selection>(inputs).flatMap(({ hosts }) => hosts)}
        choice={choice}
        onChange={onChoice}
      />
      <div className="row action-bar">
        <Button
          appearance="primary"
          icon={<PlayFilled />}
          aria-keyshortcuts="Control+Enter"
          disabled={problem !== null}
          onClick={() => attempt(run)}
        >
          {verb}
        </Button>
        {areTwoDisks && <Button onClick={() => attempt(() => run(true))}>Verify the copy</Button>}
        <span className="grow muted">{problem ?? <span className="small">Ctrl+Enter</span>}</span>
        <CommandButton run={problem === null && hasHosts ? { ...chosen, inputs } : null} />
        <Button disabled={probeProblem !== null} onClick={() => attempt(exportCollector)}>
          Export an offline collector…
        </Button>
      </div>
    </div>
  );
}
