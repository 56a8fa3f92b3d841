import { quoted } from './remedy';

export interface ProbeRun {
  probes: string[];
  parameters: Record<string, string>;
  inputs: Partial<Record<'all' | 'baseline' | 'candidate', { hosts: string[]; paths?: string[] }>>;
}

/** For PowerShell. A run may come from someone else's snapshot, so nothing in it becomes code or an option. */
export function commandOf({ probes, parameters, inputs }: ProbeRun): string {
  const places = Object.entries(inputs).flatMap(([side, { hosts, paths = [] }]) => [
    ...hosts.map((host) => `--${side === 'all' ? '' : `${side}-`}host ${quoted(host.replace(/^-+/, ''))}`),
    ...(side === 'all' ? [] : paths.map((path) => `--${side} ${quoted(path)}`)),
  ]);
  const settings = Object.entries(parameters).map((pair) => `--param ${quoted(pair.join('='))}`);
  return ['jumpbench probe', ...probes.filter((id) => /^[a-z][a-z-]*$/.test(id)), ...places, ...settings].join(' ');
}
