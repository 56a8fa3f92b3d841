import { Button } from '@fluentui/react-components';
import { type ReactElement, useState } from 'react';
import type { Side } from '../../../core/evidence/evidence';
import { runAnswer } from '../../../core/wizards/branches';
import {
  answersOf,
  bindRun,
  type FileStep,
  type RunStep,
  type Selection,
  type SidesStep,
  selectionOf,
  type WizardStep,
} from '../../../core/wizards/wizard';
import { fileName } from '../../common/names';
import { attempt, notify, useApp } from '../../state/app-state';
import { bridge } from '../../state/engine';
import { startRun } from '../../state/runs';
import { sidesProblem, startingSides } from '../run/selections';
import { SidesPicker } from '../run/sides-picker';
import { Evidence } from './evidence-step';
import { RunOutcome } from './run-outcome';
import { StepFrame, type StepProps } from './step-frame';

function Sides({ step, trail, earlier, onDraft, onAnswer, onBack, onSkip }: StepProps<SidesStep>): ReactElement {
  const hosts = useApp((state) => state.stored.hosts);
  const known = step.takes === 'files' ? [] : hosts;
  const [sides, setSides] = useState(() =>
    startingSides(earlier?.type === 'sides' ? earlier : answersOf(trail, 'sides').at(-1), known),
  );
  function choose(chosen: typeof sides): void {
    setSides(chosen);
    onDraft({ type: 'sides', ...chosen });
  }
  const next = {
    label: 'Next',
    disabled: sidesProblem(sides) !== null,
    onClick: () => onAnswer({ type: 'sides', ...sides }),
  };
  return (
    <StepFrame {...step} next={next} onBack={onBack} onSkip={onSkip}>
      <SidesPicker value={sides} hints={step.hints} takes={step.takes} onChange={choose} />
    </StepFrame>
  );
}

function File({ step, earlier, onDraft, onAnswer, onBack, onSkip }: StepProps<FileStep>): ReactElement {
  const path = earlier?.type === 'file' ? earlier.path : '';
  const answerOf = (chosen = path) => ({ type: 'file', parameter: step.parameter, path: chosen }) as const;
  const choose = async (): Promise<void> => onDraft(answerOf((await bridge.chooseFiles('script'))[0]));
  const next = {
    label: 'Next',
    disabled: !path,
    onClick: () => onAnswer(answerOf()),
  };
  return (
    <StepFrame {...step} next={next} onBack={onBack} onSkip={onSkip}>
      <div className="card row">
        <Button onClick={() => attempt(choose)}>Choose a script…</Button>
        <span className={path ? '' : 'muted'} title={path}>
          {path ? fileName(path) : 'None chosen'}
        </span>
      </div>
    </StepFrame>
  );
}

function Run({ step, trail, onAnswer, onBack, onSkip }: StepProps<RunStep>): ReactElement {
  const catalogue = useApp((state) => state.catalogue);
  const known = useApp((state) => state.stored.hosts);
  const { baseline, candidate } = startingSides(answersOf(trail, 'sides').at(-1), known);
  const all = step.isHere ? { hosts: ['local'], paths: [] } : step.on && selectionOf(step.on, trail);
  const inputs: { all: Selection } | Record<Side, Selection> = all ? { all } : { baseline, candidate };
  const hasHosts = Object.values<Selection>(inputs).some(({ hosts }) => hosts.length > 0);
  // Without hosts no probe runs, and the answers that only a probe takes have no use.
  const ofFiles = catalogue.fileKinds.flatMap(({ parameters }) => parameters.map(({ name }) => name));
  const forFiles = { ...step, probes: [], parameters: step.parameters?.filter((name) => ofFiles.includes(name)) };
  const bound = bindRun(hasHosts ? step : forFiles, trail);

  async function run(): Promise<void> {
    const finished = await startRun({ ...bound, inputs, verify: step.verifies });
    if (!finished) return;
    const { result, kept, cancelled } = finished;
    if ('error' in kept) throw new Error(kept.error);
    if (cancelled)
      return notify(
        'warning',
        'The run was cancelled. What it had read is kept in History, and your answers are kept here.',
      );
    const files = hasHosts ? undefined : { inputs, parameters: bound.parameters };
    onAnswer({ ...runAnswer(result.report, kept.path), files }, result.report);
  }

  return (
    <StepFrame {...step} next={{ label: 'Run', onClick: () => attempt(run) }} onBack={onBack} onSkip={onSkip}>
      <ul className="card stack plain-list" style={{ padding: 16 }}>
        {catalogue.probes
          .filter(({ id }) => bound.probes.includes(id))
          .map(({ id, title, description }) => (
            <li key={id}>
              <h3>{title}</h3>
              <p className="muted">{description}</p>
            </li>
          ))}
        {Object.values<Selection>(inputs)
          .flatMap(({ paths }) => paths)
          .filter((path) => !answersOf(trail, 'run').some(({ snapshotPath }) => snapshotPath === path))
          .map((path) => (
            <li key={path} title={path}>
              <h3>{fileName(path)}</h3>
            </li>
          ))}
      </ul>
    </StepFrame>
  );
}

export function Step({ step, ...props }: StepProps<WizardStep>): ReactElement {
  if (step.type === 'sides') return <Sides step={step} {...props} />;
  if (step.type === 'file') return <File step={step} {...props} />;
  if (step.type === 'evidence') return <Evidence step={step} {...props} />;
  if (step.type === 'run') return <Run step={step} {...props} />;
  const lastRun = answersOf(props.trail, 'run').at(-1);
  return (
    <StepFrame
      {...step}
      next={{ label: 'Next', onClick: () => props.onAnswer({ type: 'read' }) }}
      onBack={props.onBack}
      onSkip={props.onSkip}
    >
      {lastRun && <RunOutcome run={lastRun} />}
    </StepFrame>
  );
}
