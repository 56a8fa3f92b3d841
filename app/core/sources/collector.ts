import type { z } from 'zod';
import type { Caveat } from '../evidence/caveat';
import type { HostAddress } from '../evidence/host-address';
import type { TableWriter } from '../evidence/table';
import type { NumericKind } from '../report/value';
import type { HttpCapabilities } from './http';
import type { CallOptions, ScriptArguments, ScriptCapabilities } from './script';
import type { Provider, Source } from './source';

/** `scratch` writes only what it removes again; `writes` and `load` need the admin's consent. */
export type Effect = 'reads' | 'scratch' | 'writes' | 'load';

/** A value to chart while a run goes on. */
export interface Gauge {
  title: string;
  kind: NumericKind;
  value: number;
}

/** All that a collector can do to the world. */
export interface CollectorContext<Facts> extends ScriptCapabilities, HttpCapabilities {
  /** By a cancel, or by a refusal of its account on any host. */
  signal: AbortSignal;
  record(facts: Facts): void;
  warn(caveat: Caveat): void;
  /** Writes to the collector's `table`. */
  rows(): TableWriter;
  /** Whether anything but a digest will read them. */
  keepsRows: boolean;
  /** Stores a host's files in the data folder. When the collector ends, they are read as dropped files are. */
  keepFiles(files: { name: string; pieces: AsyncIterable<Buffer> }[]): Promise<void>;
  /** For a site's collector: whether another host has given all of this site. If so, there is nothing left to do. */
  isCovered(siteId: string): Promise<boolean>;
  report(activity: string, share: number, gauges?: Gauge[]): void;
  /** Ends early if the run does. */
  sleep(ms: number): Promise<void>;
  /** For a collector that works in turn: lets every other host have one before it goes on. */
  passTurn(): Promise<void>;
}

/** What a collector may know before any host is contacted. */
export interface Preparation {
  /** Reads a file that a parameter names. */
  readText(path: string): Promise<string>;
  timeZone: string | null;
  /** The hosts of the run, as HTTP would reach them. */
  urls: URL[];
}

/** A test of what another collector found on the same host. */
export interface Condition<Facts = unknown> {
  on: Provider<Facts>;
  holds(facts: Facts): boolean;
}

/** Files whose text is in a collector's facts, which are then read as dropped files are. */
export interface CarriedFiles<Facts> {
  files: { name: string; text: string }[];
  /** For the readers. */
  parameters: Record<string, string>;
  /** What is left without the files. */
  batches: Facts[];
}

/** Gathers evidence live. Its `Plan` is what `prepare` makes of its parameters, or else those themselves. */
export interface Collector<Facts = unknown, Parameters extends z.ZodObject = z.ZodObject, Plan = unknown>
  extends Source<Facts, Parameters> {
  type: 'collector';
  /** What it is about: the host, the site that the host is a way into, or, for a calculator, only this machine. */
  scope: 'host' | 'site' | 'here';
  effect: Effect;
  /** What it does to a host, in the words that the admin consents to. */
  effectNote?: string;
  /** The file in scripts/probes that `run` runs. */
  script?: string;
  /** It has a script, and yet speaks HTTP to a host that is given as an address. */
  takesUrls?: true;
  /**
   * Without this, hosts queue for a few shells. A sampler needs them all `together`, and a benchmark or a load one at a
   * time, `in-turn`.
   */
  pace?: 'together' | 'in-turn';
  /** Those that always run beside it, because its results mean little without theirs. */
  companions?: Collector[];
  /** The hosts on which the health check runs it. */
  healthCheck?: 'always' | Condition;
  /** Runs once for all the hosts, before any is contacted. Throws `UsageError`. */
  prepare?(parameters: z.infer<Parameters>, preparation: Preparation): Plan | Promise<Plan>;
  collect(context: CollectorContext<Facts>, plan: Plan): Promise<void>;
  /** How the offline collector runs its script, if it can do without the engine. */
  offline?(plan: Plan): { values: ScriptArguments; count?: number; pauseS?: number };
  /** This is no part of `collect`, since the offline collector's results need it too. */
  carriedFiles?(batches: Facts[]): CarriedFiles<Facts>;
}

export const isOverHttp = ({ script, takesUrls }: Collector, address: HostAddress): boolean =>
  !script || (takesUrls === true && 'url' in address);

export const defineCollector = <Facts, Parameters extends z.ZodObject, Plan = z.infer<Parameters>>(
  collector: Omit<Collector<Facts, Parameters, Plan>, 'type'>,
): Collector<Facts, Parameters, Plan> => ({ type: 'collector', ...collector });

export interface ScriptCall extends CallOptions {
  values: ScriptArguments;
}

export type Probe<Facts, Parameters extends z.ZodObject> = Omit<
  Collector<Facts, Parameters>,
  'type' | 'scope' | 'prepare' | 'collect' | 'offline'
> & {
  script: string;
  call?(parameters: z.infer<Parameters>, preparation: Preparation): ScriptCall | Promise<ScriptCall>;
};

/** The short form, for a script that is run once and prints the facts. */
export const defineProbe = <Facts, Parameters extends z.ZodObject>({
  call = () => ({ values: {} }),
  ...probe
}: Probe<Facts, Parameters>): Collector<Facts, Parameters, ScriptCall> =>
  defineCollector<Facts, Parameters, ScriptCall>({
    ...probe,
    scope: 'host',
    prepare: call,
    collect: async ({ run, record }, { values, ...options }) => record(await run(probe.facts, values, options)),
    offline: ({ values }) => ({ values }),
  });
