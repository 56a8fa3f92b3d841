import { Button } from '@fluentui/react-components';
import { ArrowCircleRightFilled, CircleSmallFilled } from '@fluentui/react-icons';
import { type ReactElement, useState } from 'react';
import { verdictStatus } from '../../../core/judging/verdict';
import type { Report } from '../../../core/report/report';
import { advance } from '../../../core/wizards/branches';
import { type Answer, currentStepId, type Trail, type Wizard, type WizardStep } from '../../../core/wizards/wizard';
import { Banner } from '../../common/banner';
import { Modal } from '../../common/modal';
import { StatusIcon } from '../../common/status-icon';
import { clearNotice, goTo, remember, useApp } from '../../state/app-state';
import { RunOutcome } from './run-outcome';
import { Step } from './steps';
import { Summary } from './summary';
import './wizard.css';

/** A step that was merely done is no good news, so only a clear run gets a green tick. */
function StepMark({ answer }: { answer: Answer }): ReactElement {
  if (answer.type === 'skipped') return <StatusIcon of="not-applicable" />;
  if (answer.type === 'run' && answer.verdict) return <StatusIcon of={verdictStatus[answer.verdict]} />;
  return <CircleSmallFilled className="status-icon note" role="img" aria-label="Done" />;
}

/** The last run's answer, and what the runs before it could not read. A conclusion shows its own run in full. */
function EarlierRuns({ wizard, trail, step }: { wizard: Wizard; trail: Trail; step: WizardStep }): ReactElement {
  const runs = trail.flatMap(({ step: id, answer }) => (answer.type === 'run' ? [{ id, ...answer }] : []));
  const latest = step.type === 'conclusion' || trail.at(-1)?.answer.type === 'run' ? runs.pop() : undefined;
  return (
    <>
      {runs
        .filter(({ unread }) => unread)
        .map(({ id, unread }) => (
          <Banner key={id} intent="warning">
            {wizard.steps[id]?.title}: {unread}
          </Banner>
        ))}
      {latest && step.type !== 'conclusion' && <RunOutcome run={latest} charted={false} />}
    </>
  );
}

function Progress({ wizard, trail, title }: { wizard: Wizard; trail: Trail; title: string }): ReactElement {
  return (
    <ol className="wizard-trail" aria-label="Steps">
      {trail.map(({ step, answer }) => (
        <li key={step}>
          <StepMark answer={answer} /> {wizard.steps[step]?.title}
        </li>
      ))}
      <li aria-current="step">
        <ArrowCircleRightFilled className="status-icon" /> {title}
      </li>
    </ol>
  );
}

function StartOver({ onConfirm }: { onConfirm(): void }): ReactElement {
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <Button appearance="subtle" onClick={() => setIsAsking(true)}>
        Start over
      </Button>
      {isAsking && (
        <Modal
          title="Start over?"
          confirm={{ label: 'Discard the answers', onConfirm }}
          onCancel={() => setIsAsking(false)}
        >
          <p>The results of its runs stay in History.</p>
        </Modal>
      )}
    </>
  );
}

function RunningWizard({ wizard }: { wizard: Wizard }): ReactElement {
  const trails = useApp((state) => state.stored.wizards);
  const drafts = useApp((state) => state.stored.drafts);
  const earlier = drafts[wizard.id] ?? {};
  const setEarlier = (own: Record<string, Answer>): void => remember('drafts', { ...drafts, [wizard.id]: own });
  const [attemptCount, setAttemptCount] = useState(0);
  const trail = trails[wizard.id] ?? [];
  const stepId = currentStepId(wizard, trail);
  const step = stepId === null ? undefined : wizard.steps[stepId];
  const last = trail.at(-1);

  function setTrail(next: Trail): void {
    clearNotice();
    remember('wizards', { ...trails, [wizard.id]: next });
  }
  const answer = (given: Answer, report?: Report): void => setTrail(advance(wizard, trail, given, report));
  function back(): void {
    if (last) setEarlier({ ...earlier, [last.step]: last.answer });
    setTrail(trail.slice(0, -1));
  }
  function startOver(): void {
    setAttemptCount(attemptCount + 1);
    setEarlier({});
    setTrail([]);
  }
  function finish(): void {
    startOver();
    goTo('start', { wizardId: null });
  }

  return (
    <div className="page">
      <header className="row">
        <h1 className="grow">{wizard.symptom}</h1>
        {(last || Object.keys(earlier).length > 0) && <StartOver onConfirm={startOver} />}
      </header>
      <div className="wizard-layout">
        <Progress wizard={wizard} trail={trail} title={step?.title ?? 'Summary'} />
        <div className="stack">
          {step && <EarlierRuns wizard={wizard} trail={trail} step={step} />}
          {stepId !== null && step ? (
            <Step
              key={`${stepId} ${attemptCount}`}
              wizardId={wizard.id}
              step={step}
              trail={trail}
              earlier={earlier[stepId]}
              onDraft={(draft) => setEarlier({ ...earlier, [stepId]: draft })}
              onAnswer={answer}
              onBack={last && back}
              onSkip={step.skipTo === undefined ? undefined : () => answer({ type: 'skipped' })}
            />
          ) : (
            <Summary wizard={wizard} trail={trail} onFinish={finish} onBack={back} />
          )}
        </div>
      </div>
    </div>
  );
}

export default function WizardScreen(): ReactElement | undefined {
  const wizard = useApp((state) => state.catalogue.wizards.find(({ id }) => id === state.wizardId));
  const hasSite = useApp(({ stored }) => stored.sites.length > 0);
  return wizard && <RunningWizard wizard={{ ...wizard, first: (hasSite && wizard.firstWithSite) || wizard.first }} />;
}
