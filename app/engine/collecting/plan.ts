import { FileError, UsageError } from '../../core/errors';
import { parseHostAddress, urlOf } from '../../core/evidence/host-address';
import { optionHints } from '../../core/evidence/open-settings';
import type { Value } from '../../core/report/value';
import type { Collector, Condition } from '../../core/sources/collector';
import { isOverHttp } from '../../core/sources/collector';
import { httpParameters } from '../../core/sources/http';
import { readText } from '../files/read-text';
import { collectors, readers } from '../registry';
import { passwordOf } from './accounts';
import { conditionOf, health, healthCollectors } from './health';
import { asValues, parseParameters, refuseStrays } from './parameters';

// Settles what a run will collect. Every mistake in the request is found here, before anything is sent.

/** A collector with its parameters settled. */
export interface Planned {
  collector: Collector;
  parameters: Record<string, Value>;
  /** What its `collect` is given. */
  plan: unknown;
  /** The account that it uses over HTTP, or empty. */
  account: string;
  /** It is there only for the health check, and is left out on a host that does not meet this. */
  condition: Condition | null;
}

export interface Choice {
  probes: string[];
  parameters: Record<string, string>;
  consent: boolean;
  hosts?: string[];
  passwords?: Record<string, string>;
  timeZone?: string | null;
  /** Files are read beside the hosts, so their readers' parameters may be given too. */
  hasFiles?: boolean;
}

export function findCollector(id: string): Collector {
  const collector = collectors.find((known) => known.id === id);
  if (collector) return collector;
  const known = [health, ...collectors].map((one) => one.id).join(', ');
  throw new UsageError(`There is no probe "${id}". The probes are ${known}.`);
}

async function readParameterFile(path: string): Promise<string> {
  try {
    return await readText(path);
  } catch (error) {
    throw error instanceof FileError ? new UsageError(`${path} cannot be read: ${error.message}.`) : error;
  }
}

function guardPassword(parsed: Record<string, unknown>, urls: URL[], passwords: Record<string, string>): string {
  const { account, 'allow-http': allowsHttp } = httpParameters.parse(parsed);
  if (account && !passwordOf(account, passwords)) throw new UsageError(`The account ${account} needs a password.`);
  const plain = account && allowsHttp !== 'yes' && urls.find(({ protocol }) => protocol === 'http:');
  if (!plain) return account;
  throw new UsageError(
    `The password would go to ${plain.host} over plain HTTP. Use an https:// address. ${optionHints.plainHttp.command}`,
  );
}

/** Adds the collectors' companions, and throws `UsageError` for any mistake. */
export async function planCollectors(choice: Choice): Promise<Planned[]> {
  const { probes: ids, parameters: given, hosts = [], passwords = {}, timeZone = null } = choice;
  const named = [
    ...(ids.includes(health.id) ? healthCollectors() : []),
    ...ids.filter((id) => id !== health.id).map(findCollector),
  ];
  const chosen = [...new Set([...named, ...named.flatMap(({ companions = [] }) => companions)])];
  refuseStrays([...chosen, ...(choice.hasFiles ? readers : [])], given);
  const parsed = chosen.map((collector) => ({ collector, values: parseParameters(collector, given) }));

  const needing = chosen.find(({ effect }) => effect === 'writes' || effect === 'load');
  if (needing && !choice.consent)
    throw new UsageError(`The probe ${needing.id} needs your consent (--yes). ${needing.effectNote}`);

  const urlsFor = (collector: Collector): URL[] =>
    hosts
      .map(parseHostAddress)
      .filter((address) => isOverHttp(collector, address))
      .map(urlOf);
  return Promise.all(
    parsed.map(async ({ collector, values }) => ({
      collector,
      parameters: asValues(collector, values),
      plan: collector.prepare
        ? await collector.prepare(values, { readText: readParameterFile, timeZone, urls: urlsFor(collector) })
        : values,
      account: guardPassword(values, urlsFor(collector), passwords),
      condition: ids.includes(health.id) && !ids.includes(collector.id) ? conditionOf(collector) : null,
    })),
  );
}
