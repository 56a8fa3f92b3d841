// What a probe could not read, as opposed to what is not there: its one shape, its wording, and what it does to a check.
import { z } from 'zod';
import { groupBy } from '../collections';
import type { FindingDraft } from '../report/finding';
import { counted, freeText, joined, listed, path, product, say } from '../report/phrase';
import { field, type Phrase } from '../report/value';

/**
 * A probe gives all three, with an empty `path` where `what` says it all. Version 0.1 gave only one of `what` and `path`,
 * and its entries count only where they did then.
 */
const entryOf = <What extends z.ZodType<string>>(what: What) =>
  z.object({ what: what.optional(), path: field('path').optional(), reason: field('text') });

/** The field `unread` of a probe's facts, by the names that its script gives to Read-Part. Older facts may lack it. */
export const unreadParts = <const Part extends string>(...parts: [Part, ...Part[]]) =>
  z.array(entryOf(z.enum(parts))).optional();

export interface Unread<Part extends string = string> {
  what: Part;
  path: string;
  reason: string;
}

interface PartlyRead<Part extends string> {
  unread?: { what?: Part | undefined; path?: string | undefined; reason: string }[] | undefined;
}

const entriesOf = <Part extends string>({ unread = [] }: PartlyRead<Part>): Unread<Part>[] =>
  unread.flatMap(({ what, path, reason }) => (what === undefined || path === undefined ? [] : { what, path, reason }));

/** What kept any of these parts from being read. */
export const unreadOf = <Part extends string>(facts: PartlyRead<Part>, ...parts: NoInfer<Part>[]): Unread<Part>[] =>
  entriesOf(facts).filter(({ what }) => parts.includes(what));

export const wasRead = <Part extends string>(facts: PartlyRead<Part>, ...parts: NoInfer<Part>[]): boolean =>
  unreadOf(facts, ...parts).length === 0;

function sentencesOf(unread: Unread[]): Phrase[] {
  return [...groupBy(unread, ({ what, reason }) => `${what}\n${reason}`).values()].map((group) => {
    const [{ what, reason }] = group;
    const places = [...new Set(group.flatMap((one) => one.path || []))].map(path);
    const name = product(what.replace(/^./, (first) => first.toUpperCase()));
    const said = freeText(reason.replace(/\s+/g, ' ').trim().replace(/\.$/, ''));
    return say`${name} could not be read${places.length > 0 ? say` (${listed(places, 3)})` : []}: ${said}.`;
  });
}

/** An error often names its file, so a closed folder can give hundreds of sentences. */
const mostSentencesOfPart = 3;

const fewSentencesOf = (unread: Unread[]): Phrase[] =>
  [...groupBy(unread, ({ what }) => what).values()].flatMap((own) => {
    const all = sentencesOf(own);
    const more = all.length - mostSentencesOfPart;
    return more > 0
      ? [...all.slice(0, mostSentencesOfPart), say`${product(own[0].what)}: ${counted(more, 'more error')}.`]
      : all;
  });

export const whyUnread = (unread: Unread[]): Phrase => joined(fewSentencesOf(unread), ' ');

const anyFacts = z.object({ unread: z.array(entryOf(z.string())) });

/** For what any probe printed. An entry with no reason is no error, and is its diagnostic's to explain. */
export const unreadWarnings = (printed: unknown): Phrase[] =>
  fewSentencesOf(entriesOf(anyFacts.safeParse(printed).data ?? {}).filter(({ reason }) => reason));

/** The finding as it is if all that it rests on was read, and otherwise `unknown`, with the reason. */
export function unlessUnread(unread: Unread[], finding: FindingDraft): FindingDraft {
  if (unread.length === 0) return finding;
  const { id, check, subject } = finding;
  return {
    ...{ id, check, ...(subject && { subject }) },
    outcome: 'unknown',
    brief: ['Not read'],
    title: say`${check} could not be checked`,
    reason: whyUnread(unread),
    nextStep: ['Fix that error, and run the probe again. If access was denied, use an administrator of the host.'],
  };
}
