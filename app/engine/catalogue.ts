import { z } from 'zod';
import type { TableKind } from '../core/evidence/table';
import type { Threshold } from '../core/judging/diagnostic';
import type { Remedy } from '../core/report/remedy';
import type { Effect } from '../core/sources/collector';
import type { Source } from '../core/sources/source';
import type { SymptomGroup } from '../core/wizards/symptoms';
import type { Wizard } from '../core/wizards/wizard';
import { morningParameters } from '../wizards/morning/visits';
import type { ProbeGroup } from '../wizards/usual/probes';
import { probeGroups, usualProbes } from '../wizards/usual/probes';
import { symptomGroups } from '../wizards/usual/symptoms';
import { health } from './collecting/health';
import { findPowerShell } from './powershell/executable';
import {
  collectors,
  diagnostics,
  helpPage,
  readers,
  remedies,
  samples,
  tableKinds,
  thresholds,
  wizards,
} from './registry';

interface Entry {
  id: string;
  title: string;
  description: string;
}

export interface ParameterInfo {
  name: string;
  description: string;
  /** Null if it must be given. */
  default: string | null;
  /** A `script` or a `list` is a file on this machine, and is picked in a dialog. A `switch` is yes or no. An `account` needs a password. */
  input: 'number' | 'text' | 'switch' | 'script' | 'list' | 'account';
  /** All that it can be, if that is a few words. */
  choices: string[] | null;
}

export interface ProbeInfo extends Entry {
  effect: Effect;
  effectNote: string | null;
  /** This machine makes the check, with no PowerShell. */
  overHttp: boolean;
  /** So it does for a host that is given as an address. */
  takesUrls: boolean;
  parameters: ParameterInfo[];
}

export interface Catalogue {
  probes: ProbeInfo[];
  fileKinds: (Entry & { parameters: ParameterInfo[] })[];
  /** `help` is Markdown. */
  diagnostics: { id: string; title: string; help: string; thresholds: string[] }[];
  tables: TableKind[];
  thresholds: Record<string, Threshold>;
  remedies: Remedy[];
  wizards: Wizard[];
  symptomGroups: SymptomGroup[];
  probeGroups: ProbeGroup[];
  samples: Entry[];
  /** The one that a newcomer is offered. */
  firstSample: string;
  /** The probes that Run and Compare offer at first, the one that counts a host's users before consent is asked, and those behind a site's buttons. */
  usualProbes: Record<keyof typeof usualProbes, string[]>;
  /** What a site can be added with. */
  siteParameters: ParameterInfo[];
  /** The path of the PowerShell that probes run in, if there is one. */
  powershell: string | null;
}

const choicesOf = (schema: z.ZodType): string[] | null => {
  const given = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return given.enum?.map(String) ?? (given.choices as string[] | undefined) ?? null;
};

function parametersOf({ parameters }: Pick<Source, 'parameters'>): ParameterInfo[] {
  return Object.entries<z.ZodType>(parameters.shape).map(([name, schema]) => {
    const usual = schema.safeParse(undefined).data;
    return {
      name,
      description: schema.description ?? '',
      choices: choicesOf(schema),
      default: usual === undefined ? null : String(usual),
      input:
        (z.globalRegistry.get(schema)?.input as ParameterInfo['input']) ??
        (typeof usual === 'number' ? 'number' : usual === 'no' ? 'switch' : 'text'),
    };
  });
}

/** The files on this machine that these parameters name. */
export const parameterFiles = (given: Record<string, string>): string[] =>
  collectors
    .flatMap(parametersOf)
    .flatMap(({ name, input }) => ((input === 'script' || input === 'list') && given[name]) || []);

/** All that this version can do, as plain data. */
export function catalogue(): Catalogue {
  return {
    probes: [
      ...[...collectors]
        .sort((a, b) => Number(!a.script) - Number(!b.script))
        .map((probe) => {
          const { id, title, description, effect, effectNote = null } = probe;
          return {
            id,
            title,
            description,
            effect,
            effectNote,
            overHttp: !probe.script,
            takesUrls: probe.takesUrls === true,
            parameters: parametersOf(probe),
          };
        }),
      { ...health, effect: 'reads', effectNote: null, overHttp: false, takesUrls: false, parameters: [] },
    ],
    fileKinds: [
      {
        id: 'snapshot',
        title: 'Jumpbench snapshot',
        description: 'A .jbench file saved by the window or by --save.',
        parameters: [],
      },
      ...readers.map((reader) => {
        const { id, title, description } = reader;
        return { id, title, description, parameters: parametersOf(reader) };
      }),
    ],
    diagnostics: diagnostics.map((one) => ({
      id: one.id,
      title: one.title,
      help: helpPage(one.id),
      thresholds: Object.keys(one.thresholds),
    })),
    tables: tableKinds,
    thresholds,
    remedies,
    wizards,
    symptomGroups,
    probeGroups,
    samples: samples.map(({ id, title, description = '' }) => ({ id, title, description })),
    firstSample: samples.find(({ review }) => review)?.id ?? '',
    usualProbes,
    siteParameters: parametersOf({ parameters: morningParameters }),
    powershell: findPowerShell(),
  };
}
