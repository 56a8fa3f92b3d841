import type { Finding, FollowUp } from './finding';
import { quoted } from './remedy';

export interface FollowUpRun {
  probes: string[];
  host: string;
  parameters: Record<string, string>;
}

export const runOf = ({ probes, host, parameters }: FollowUp, { origin }: Finding): FollowUpRun => ({
  probes,
  host: host?.value ?? origin ?? '',
  parameters: Object.fromEntries(Object.entries(parameters).map(([name, { value }]) => [name, value])),
});

/** For PowerShell. It may come from someone else's snapshot, so nothing in it becomes code or an option. */
export function commandOf({ probes, host, parameters }: FollowUpRun): string {
  const settings = Object.entries(parameters).map((pair) => `--param ${quoted(pair.join('='))}`);
  return [
    'jumpbench probe',
    ...probes.filter((id) => /^[a-z][a-z-]*$/.test(id)),
    `--host ${quoted(host)}`,
    ...settings,
  ].join(' ');
}
