import { Button, Checkbox, Field, Input, Select } from '@fluentui/react-components';
import { type ReactElement, useState } from 'react';
import { answersOf, type EvidenceStep, type Selection } from '../../../core/wizards/wizard';
import { attempt, useApp } from '../../state/app-state';
import { call } from '../../state/engine';
import { SelectionPicker } from '../run/selection-picker';
import { isEmpty, stillKnown } from '../run/selections';
import { StepFrame, type StepProps } from './step-frame';

const headings = { hosts: 'Hosts', files: 'Files', both: 'Hosts or files' };

function Samples({ ids, onChoose }: { ids: string[]; onChoose(selection: Selection): void }): ReactElement {
  const samples = useApp((state) => state.catalogue.samples);
  const choose = async (id: string): Promise<void> => onChoose({ hosts: [], paths: [await call('keepSample', id)] });
  return (
    <div className="row" style={{ flexWrap: 'wrap' }}>
      <span className="muted">Or try a sample:</span>
      {samples
        .filter(({ id }) => ids.includes(id))
        .map(({ id, title }) => (
          <Button key={id} size="small" onClick={() => attempt(() => choose(id))}>
            {title}
          </Button>
        ))}
    </div>
  );
}

export function Evidence({
  wizardId,
  step,
  trail,
  earlier,
  onDraft,
  onAnswer,
  onBack,
  onSkip,
}: StepProps<EvidenceStep>): ReactElement {
  const known = useApp((state) => state.stored.hosts);
  const { takes } = step;
  const given = earlier?.type === 'evidence' ? earlier : null;
  const sites = useApp((state) => state.stored.sites).map(({ address }) => address);
  const lead = answersOf(trail, 'run').at(-1)?.lead;
  const earlierHosts = takes === 'hosts' ? answersOf(trail, 'evidence').flatMap(({ hosts }) => hosts) : [];
  const hostsSoFar = step.isOfSite
    ? sites.slice(0, 1)
    : lead && takes !== 'files'
      ? [lead.host]
      : earlierHosts.filter((host) => !sites.includes(host));
  const asked = Object.entries(lead?.parameters ?? {}).filter(([name]) =>
    step.questions?.some(({ parameter }) => parameter === name),
  );
  const [selection, setSelection] = useState<Selection>(() =>
    stillKnown(given ?? { hosts: hostsSoFar, paths: [] }, known),
  );
  const [parameters, setParameters] = useState(given?.parameters ?? Object.fromEntries(asked));
  const [address, setAddress] = useState(given?.hosts[0] ?? '');
  const [faults, setFaults] = useState<Record<string, string>>({});

  function choose(chosen: Selection): void {
    setSelection(chosen);
    onDraft({ ...chosen, type: 'evidence', parameters });
  }
  function answer(parameter: string, value: string): void {
    setParameters({ ...parameters, [parameter]: value });
    setFaults({ ...faults, [parameter]: '' });
  }
  async function goOn(): Promise<void> {
    const isTyped = Object.values(parameters).some(Boolean);
    const found = isTyped ? await call('checkAnswers', { wizardId, answers: parameters }) : {};
    setFaults(found);
    if (Object.keys(found).length > 0) return;
    onAnswer({ ...selection, ...(step.address && { hosts: [address.trim()] }), type: 'evidence', parameters });
  }
  const next = {
    label: 'Next',
    disabled: step.address ? address.trim() === '' : takes !== 'nothing' && isEmpty(selection),
    onClick: () => attempt(goOn),
  };
  return (
    <StepFrame {...step} next={next} onBack={onBack} onSkip={onSkip}>
      {step.address && (
        <Field label={step.address.label}>
          <Input placeholder={step.address.hint} value={address} onChange={(_, { value }) => setAddress(value)} />
        </Field>
      )}
      {step.questions && (
        <div className="columns">
          {step.questions.map(({ parameter, label, hint, isNumber, isSwitch, choices }) =>
            isSwitch ? (
              <Checkbox
                key={parameter}
                label={
                  <>
                    {label} <span className="muted small switch-hint">{hint}</span>
                  </>
                }
                checked={parameters[parameter] === 'yes'}
                onChange={(_, { checked }) => answer(parameter, checked ? 'yes' : '')}
              />
            ) : choices ? (
              <Field key={parameter} label={label}>
                <Select value={parameters[parameter] ?? ''} onChange={(_, { value }) => answer(parameter, value)}>
                  <option value="">{hint}</option>
                  {choices.map((one) => (
                    <option key={one}>{one}</option>
                  ))}
                </Select>
              </Field>
            ) : (
              <Field key={parameter} label={label} validationMessage={faults[parameter] || null}>
                <Input
                  type={isNumber ? 'number' : 'text'}
                  placeholder={hint}
                  value={parameters[parameter] ?? ''}
                  onChange={(_, { value }) => answer(parameter, value)}
                />
              </Field>
            ),
          )}
        </div>
      )}
      {takes !== 'nothing' && (
        <SelectionPicker
          label={headings[takes]}
          heading={headings[takes]}
          takes={takes}
          selection={selection}
          onChange={choose}
        />
      )}
      {step.samples && (
        <Samples
          ids={step.samples}
          onChoose={takes === 'nothing' ? (chosen) => onAnswer({ ...chosen, type: 'evidence', parameters }) : choose}
        />
      )}
    </StepFrame>
  );
}
