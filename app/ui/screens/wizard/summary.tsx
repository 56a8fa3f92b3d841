import type { ReactElement } from 'react';
import { formatPhrase } from '../../../core/report/format';
import { freeText, listed } from '../../../core/report/phrase';
import {
  type Answer,
  answersOf,
  type Selection,
  type Trail,
  type Wizard,
  type WizardStep,
} from '../../../core/wizards/wizard';
import { fileName } from '../../common/names';
import { RunOutcome } from './run-outcome';
import { StepFrame, type StepNavigation } from './step-frame';

const named = ({ hosts, paths }: Selection): string =>
  formatPhrase(listed([...hosts, ...paths.map(fileName)].map(freeText)));

function labelled(parameters: Record<string, string>, step: WizardStep | undefined): string[] {
  const questions = (step?.type === 'evidence' && step.questions) || [];
  return questions
    .filter(({ parameter }) => parameters[parameter])
    .map(({ parameter, label }) => `${label}: ${parameters[parameter]}`);
}

function answerText(answer: Answer, step: WizardStep | undefined): string {
  switch (answer.type) {
    case 'skipped':
      return 'Skipped.';
    case 'read':
      return step?.text ?? '';
    case 'sides':
      return `${named(answer.baseline)} against ${named(answer.candidate)}.`;
    case 'evidence':
      return [named(answer), ...labelled(answer.parameters, step)].filter(Boolean).join('; ') || 'As usual.';
    case 'file':
      return fileName(answer.path);
    case 'run':
      return answer.headline;
  }
}

export function Summary({
  wizard,
  trail,
  onFinish,
  onBack,
}: { wizard: Wizard; trail: Trail; onFinish(): void } & StepNavigation): ReactElement {
  const conclusions = trail.flatMap(({ step, answer }) => (answer.type === 'read' && wizard.steps[step]) || []);
  const lastRun = answersOf(trail, 'run').at(-1);
  return (
    <StepFrame
      title="Summary"
      text={
        lastRun || conclusions.length > 0
          ? conclusions.map(({ title }) => `${title}.`).join(' ')
          : 'Every step was skipped, so nothing was checked.'
      }
      next={{ label: 'Finish', onClick: onFinish }}
      onBack={onBack}
    >
      {lastRun && <RunOutcome run={lastRun} charted={false} />}
      <div className="card">
        <table className="wizard-summary">
          <tbody>
            {trail.map(({ step, answer }) => (
              <tr key={step}>
                <th scope="row" className="muted">
                  {wizard.steps[step]?.title}
                </th>
                <td>{answer === lastRun ? 'The result above.' : answerText(answer, wizard.steps[step])}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </StepFrame>
  );
}
