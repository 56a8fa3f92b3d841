import { commandOf } from './command-line';
import type { Finding, FollowUp } from './finding';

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

export const followUpCommand = ({ host, ...run }: FollowUpRun): string =>
  commandOf({ ...run, inputs: { all: { hosts: [host] } } });
