import { Badge, Button, Checkbox, Input, Select } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { uniqueBy } from '../../../core/collections';
import { isUrl } from '../../../core/evidence/host-address';
import type { Catalogue, FilePurpose, ParameterInfo, Stored } from '../../../engine/api';
import { fileName } from '../../common/names';
import { toggled } from '../../common/toggled';
import { attempt, useApp } from '../../state/app-state';
import { bridge } from '../../state/engine';
import type { ProbeChoice } from './forms';

export function parametersFor({ probes }: ProbeChoice, catalogue: Catalogue): ParameterInfo[] {
  const all = catalogue.probes.filter(({ id }) => probes.includes(id)).flatMap(({ parameters }) => parameters);
  return uniqueBy(all, ({ name }) => name);
}

function Parameter({
  info,
  value,
  onChange,
}: {
  info: ParameterInfo;
  value: string | undefined;
  onChange(value: string): void;
}): ReactElement {
  const { input } = info;
  async function choose(purpose: FilePurpose): Promise<void> {
    const [path] = await bridge.chooseFiles(purpose);
    if (path) onChange(path);
  }
  if (input === 'switch')
    return (
      <Checkbox
        label={info.description}
        checked={value === 'yes'}
        onChange={(_, { checked }) => onChange(checked ? 'yes' : 'no')}
      />
    );
  return (
    <div className="row">
      {input === 'script' || input === 'list' ? (
        <Button size="small" title={value} onClick={() => attempt(() => choose(input))}>
          {value ? fileName(value) : `Choose a ${input}…`}
        </Button>
      ) : info.choices ? (
        <Select
          size="small"
          aria-label={info.description}
          value={value ?? info.default ?? ''}
          onChange={(_, data) => onChange(data.value)}
        >
          {info.choices.map((one) => (
            <option key={one} value={one}>
              {one || 'Not known'}
            </option>
          ))}
        </Select>
      ) : (
        <Input
          className={`parameter ${input === 'number' ? 'number' : 'text'}`}
          size="small"
          type={input === 'number' ? 'number' : 'text'}
          min={1}
          aria-label={info.description}
          value={value ?? info.default ?? ''}
          onChange={(_, data) => onChange(data.value)}
        />
      )}
      <span className="muted small">{info.description}</span>
    </div>
  );
}

/** What the chosen hosts are, as far as that is known without asking them. */
function kindsOf(hosts: string[], { sites }: Stored): string[] {
  const machines = new Set(sites.flatMap(({ roster }) => roster.machines.map(({ address }) => address)));
  return hosts.map((host) =>
    sites.some(({ address }) => address === host)
      ? 'site'
      : machines.has(host)
        ? 'machine'
        : isUrl(host)
          ? 'address'
          : 'any',
  );
}

export function ProbePicker({
  hosts,
  choice,
  onChange,
}: {
  hosts: string[];
  choice: ProbeChoice;
  onChange(choice: ProbeChoice): void;
}): ReactElement {
  const catalogue = useApp((state) => state.catalogue);
  const parameters = parametersFor(choice, catalogue);
  const kinds = kindsOf(
    hosts,
    useApp((state) => state.stored),
  );
  return (
    <section className="card stack" aria-label="Probes">
      <h2>What to find out</h2>
      <div className="probe-groups">
        {catalogue.probeGroups.map(({ title, fits, probes }) => (
          <fieldset key={title}>
            <legend>
              {title}{' '}
              {fits.some((kind) => kind !== 'any' && kinds.includes(kind)) && (
                <Badge appearance="tint">Fits your hosts</Badge>
              )}
            </legend>
            {probes
              .flatMap((wanted) => catalogue.probes.filter(({ id }) => id === wanted))
              .map(({ id, title: name, description }) => (
                <div key={id} title={description}>
                  <Checkbox
                    label={name}
                    checked={choice.probes.includes(id)}
                    onChange={(_, { checked }) =>
                      onChange({ ...choice, probes: toggled(choice.probes, [id], checked === true) })
                    }
                  />
                  {choice.probes.includes(id) && <p className="muted small">{description}</p>}
                </div>
              ))}
          </fieldset>
        ))}
      </div>
      {parameters.length > 0 && (
        <div className="row" style={{ columnGap: 24 }}>
          {parameters.map((info) => (
            <Parameter
              key={info.name}
              info={info}
              value={choice.parameters[info.name]}
              onChange={(value) => onChange({ ...choice, parameters: { ...choice.parameters, [info.name]: value } })}
            />
          ))}
        </div>
      )}
    </section>
  );
}
