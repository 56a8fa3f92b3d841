// What an OData v4 service says that it has, in $metadata.

import type { XmlElement } from '../xml/tree';
import { elementsNamed, parseXml } from '../xml/tree';

/** The type of each property. That of a link is the name of another entity type. */
export type EntityType = Map<string, string>;

export interface Model {
  sets: Map<string, EntityType>;
  types: Map<string, EntityType>;
}

/** "Collection(Citrix.Monitor.Session)" gives "Session". */
const bareType = (name = ''): string => /(\w+)\)?$/.exec(name)?.[1] ?? '';

export function parseModel(text: string): Model {
  const tree = parseXml(text);
  const declared = new Map(elementsNamed(tree, 'EntityType').map((one) => [one.attributes.Name ?? '', one]));
  function propertiesOf(element: XmlElement | undefined, depth = 0): [string, string][] {
    if (!element || depth > 10) return [];
    const own = element.children.filter(({ name }) => name.endsWith('Property'));
    return [
      ...propertiesOf(declared.get(bareType(element.attributes.BaseType)), depth + 1),
      ...own.map(({ attributes }): [string, string] => [attributes.Name ?? '', bareType(attributes.Type)]),
    ];
  }
  const types = new Map([...declared].map(([name, element]) => [name, new Map(propertiesOf(element))]));
  const sets = elementsNamed(tree, 'EntitySet').map(
    ({ attributes }) => [attributes.Name ?? '', types.get(bareType(attributes.EntityType)) ?? new Map()] as const,
  );
  return { types, sets: new Map(sets) };
}
