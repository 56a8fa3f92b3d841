import { Checkbox, Field, Input, Radio, RadioGroup } from '@fluentui/react-components';
import { type ReactElement, useState } from 'react';
import type { Stored } from '../../../engine/api';
import { remember, useApp } from '../../state/app-state';
import { bridge } from '../../state/engine';

type Settings = Stored['settings'];

interface WholeNumberProps {
  label: string;
  hint: string;
  value: number | null;
  most: number;
  /** Called only with a valid number, or with null for an empty field where that is allowed. */
  onChange(value: number | null): void;
  optional?: boolean;
}

function WholeNumber({ label, hint, value, most, onChange, optional = false }: WholeNumberProps): ReactElement {
  const [invalid, setInvalid] = useState(false);
  function change(text: string): void {
    const valid = text === '' ? optional : /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most;
    setInvalid(!valid);
    if (valid) onChange(text === '' ? null : Number(text));
  }
  return (
    <Field
      label={label}
      hint={hint}
      validationMessage={invalid ? `Enter a whole number from 1 to ${most}.` : undefined}
    >
      <Input
        style={{ width: 120 }}
        inputMode="numeric"
        defaultValue={String(value ?? '')}
        onChange={(_, data) => change(data.value.trim())}
      />
    </Field>
  );
}

function WinrmSettings({
  winrm,
  onChange,
}: {
  winrm: Settings['winrm'];
  onChange(changes: Partial<Settings['winrm']>): void;
}): ReactElement {
  return (
    <section className="card stack" aria-label="WinRM">
      <h2>WinRM</h2>
      <Field
        label="User name"
        hint="Leave it empty to connect as yourself. The password is asked for at each run, and never saved. Under Hosts, a group can be given an account of its own."
      >
        <Input
          defaultValue={winrm.user ?? ''}
          placeholder="CORP\admin"
          onChange={(_, { value }) => onChange({ user: value.trim() || null })}
        />
      </Field>
      <Field label="Authentication" hint="Negotiate can fall back on NTLM, which addresses and workgroup hosts need.">
        <RadioGroup
          layout="horizontal"
          value={winrm.authentication}
          onChange={(_, { value }) => onChange({ authentication: value as typeof winrm.authentication })}
        >
          <Radio value="Kerberos" label="Kerberos" />
          <Radio value="Negotiate" label="Negotiate" />
        </RadioGroup>
      </Field>
      <Checkbox
        label="Connect by HTTPS"
        checked={winrm.https}
        onChange={(_, { checked }) => onChange({ https: checked === true })}
      />
      <WholeNumber
        optional
        label="Port"
        hint="Empty means 5985, or 5986 for HTTPS."
        value={winrm.port}
        most={65_535}
        onChange={(port) => onChange({ port })}
      />
    </section>
  );
}

export default function SettingsScreen(): ReactElement {
  const settings = useApp((state) => state.stored.settings);
  const powershell = useApp((state) => state.catalogue.powershell);
  const change = (changes: Partial<Settings>): void => remember('settings', { ...settings, ...changes });
  function changeTheme(theme: Settings['theme']): void {
    change({ theme });
    bridge.setTheme(theme);
  }
  return (
    <div className="page">
      <h1>Settings</h1>
      <div className="columns">
        <section className="card stack" aria-label="General">
          <h2>General</h2>
          <Field label="Theme">
            <RadioGroup
              layout="horizontal"
              value={settings.theme}
              onChange={(_, { value }) => changeTheme(value as Settings['theme'])}
            >
              <Radio value="system" label="As the system" />
              <Radio value="light" label="Light" />
              <Radio value="dark" label="Dark" />
            </RadioGroup>
          </Field>
          <WholeNumber
            label="Time limit for each host, in seconds"
            hint="It covers all of a host’s probes. Time in the queue does not count."
            value={settings.timeoutS}
            most={86_400}
            onChange={(timeoutS) => timeoutS && change({ timeoutS })}
          />
          <WholeNumber
            label="Most hosts to probe at once"
            hint="Each needs a PowerShell process of about 100 MB on this machine."
            value={settings.parallel}
            most={128}
            onChange={(parallel) => parallel && change({ parallel })}
          />
          <WholeNumber
            label="Size of the history, in MB"
            hint="Past it, the oldest runs are deleted. The baseline and the runs of a wizard under way never are."
            value={settings.historyMb}
            most={100_000}
            onChange={(historyMb) => historyMb && change({ historyMb })}
          />
          <div>
            <p>PowerShell</p>
            <p className="muted" style={{ overflowWrap: 'anywhere' }}>
              {powershell ?? 'Not found'}
            </p>
          </div>
        </section>
        <WinrmSettings
          winrm={settings.winrm}
          onChange={(changes) => change({ winrm: { ...settings.winrm, ...changes } })}
        />
      </div>
    </div>
  );
}
