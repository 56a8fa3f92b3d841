import { Button } from '@fluentui/react-components';
import { type KeyboardEvent, type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import type { Report } from '../../../core/report/report';
import type { Answer, Trail, WizardStep } from '../../../core/wizards/wizard';

export interface StepNavigation {
  /** Absent where the step cannot go back, or cannot be skipped. */
  onBack?: (() => void) | undefined;
  onSkip?: (() => void) | undefined;
}

export interface StepProps<Step extends WizardStep> extends StepNavigation {
  wizardId: string;
  step: Step;
  trail: Trail;
  /** What the step was given before the admin left it, or closed the window. */
  earlier: Answer | undefined;
  onDraft(answer: Answer): void;
  onAnswer(answer: Answer, report?: Report): void;
}

interface StepFrameProps extends StepNavigation {
  title: string;
  text: string;
  commands?: string[];
  next: { label: string; disabled?: boolean; onClick(): void };
  children?: ReactNode;
}

export function StepFrame({ title, text, commands, next, onBack, onSkip, children }: StepFrameProps): ReactElement {
  // The button that led here is gone, so the keyboard and a screen reader start again from the title.
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !event.ctrlKey) return;
    event.preventDefault();
    if (!next.disabled && !event.repeat) next.onClick();
  }

  return (
    <section className="stack wizard-step" aria-label={title} onKeyDown={onKeyDown}>
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      {text && <p className="prose">{text}</p>}
      {commands && <pre>{commands.join('\n')}</pre>}
      {children}
      <div className="row action-bar">
        <Button appearance="primary" aria-keyshortcuts="Control+Enter" disabled={next.disabled} onClick={next.onClick}>
          {next.label}
        </Button>
        {onSkip && <Button onClick={onSkip}>Skip</Button>}
        {onBack && <Button onClick={onBack}>Back</Button>}
        <span className="muted small">Ctrl+Enter: {next.label}</span>
      </div>
    </section>
  );
}
