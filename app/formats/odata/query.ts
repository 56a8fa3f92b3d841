// Writes OData v4 queries that name only what a service has.

import type { EntityType, Model } from './model';

/** The properties that are wanted, and those of each link to follow. */
export interface Shape {
  fields: readonly string[];
  links?: Record<string, Shape>;
}

export function optionsFor({ fields, links = {} }: Shape, type: EntityType, model: Model): Record<string, string> {
  const expanded = Object.entries(links).flatMap(([name, shape]) => {
    const linked = model.types.get(type.get(name) ?? '');
    const options = linked ? Object.entries(optionsFor(shape, linked, model)) : [];
    return options.length > 0 ? `${name}(${options.map((pair) => pair.join('=')).join(';')})` : [];
  });
  const options = { $select: fields.filter((name) => type.has(name)).join(','), $expand: expanded.join(',') };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value));
}

/** Whatever the text holds, it stays a value. */
export const textLiteral = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export const timeLiteral = (utcMs: number): string => new Date(utcMs).toISOString();

/** Numbers and GUIDs take no quotes. */
export const keyLiteral = (key: string | number, type: string | undefined): string =>
  type !== 'String' && /^[\da-f-]+$/i.test(String(key)) ? String(key) : textLiteral(String(key));

/** `URLSearchParams` would write a space as a plus, which OData keeps. */
export const searchOf = (options: Record<string, string>): string =>
  Object.entries(options)
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
    .join('&');
