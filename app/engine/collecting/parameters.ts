// Checks the parameters that the admin gives to sources, and keeps them as values of their kinds.

import { z } from 'zod';
import { UsageError } from '../../core/errors';
import type { Value } from '../../core/report/value';
import { textKindSchema } from '../../core/report/value';
import type { Source } from '../../core/sources/source';
import { readers } from '../registry';

function sentenceOf({ issues: [issue] }: z.ZodError): string {
  if (issue?.code === 'too_small' && issue.origin === 'number')
    return `It must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}.`;
  if (issue?.code === 'too_big' && issue.origin === 'number')
    return `It must be ${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}.`;
  if (issue?.code === 'invalid_value') return `It must be one of ${issue.values.filter(Boolean).join(', ')}.`;
  return `${issue?.message.replace(', received NaN', '')}.`;
}

/** Why one of these sources would refuse the value. Null if none would. */
export function parameterFault(takers: Source[], name: string, text: string): string | null {
  const error = takers
    .map(({ parameters }): z.ZodError | undefined => parameters.shape[name]?.safeParse(text).error)
    .find(Boolean);
  return error ? sentenceOf(error) : null;
}

export function parseParameters(
  probe: Pick<Source, 'id' | 'parameters'>,
  given: Record<string, string>,
): Record<string, unknown> {
  const { data, error } = probe.parameters.safeParse(given);
  if (data) return data;
  const name = String(error.issues[0]?.path[0]);
  throw new UsageError(
    name in given
      ? `The parameter ${name} of ${probe.id} cannot be "${given[name]}". ${sentenceOf(error)}`
      : `The probe ${probe.id} needs the parameter ${name}: ${probe.parameters.shape[name]?.description}.`,
  );
}

function asValue(schema: z.ZodType, value: unknown): Value {
  if (typeof value === 'number') return { kind: 'count', value };
  return { kind: textKindSchema.catch('text').parse(z.globalRegistry.get(schema)?.kind), value: String(value) };
}

export function asValues({ parameters }: Source, parsed: Record<string, unknown>): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(parsed).map(([name, value]) => [name, asValue(parameters.shape[name], value)]),
  );
}

/** Those of the given parameters that apply to files. Throws `UsageError` for a wrong value. */
export function readerParameters(given: Record<string, string>): Record<string, Value> {
  const all = readers.flatMap((reader) => Object.entries(asValues(reader, parseParameters(reader, given))));
  return Object.fromEntries(all.filter(([name]) => name in given));
}

export function refuseStrays(takers: Pick<Source, 'parameters'>[], given: Record<string, string>): void {
  const accepted = [...new Set(takers.flatMap(({ parameters }) => Object.keys(parameters.shape)))];
  const stray = Object.keys(given).find((name) => !accepted.includes(name));
  if (!stray) return;
  const choices = accepted.length > 0 ? `The parameters here are ${accepted.join(', ')}.` : 'Nothing here takes one.';
  throw new UsageError(`There is no parameter "${stray}". ${choices}`);
}
