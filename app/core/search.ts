// One search over symptoms, hosts, runs and help. No match is better than a wrong one.

import MiniSearch from 'minisearch';
import type { Wizard } from './wizards/wizard';

export interface Searchable {
  title: string;
  /** Error texts, codes and other words that it is known by. */
  keywords?: string;
  /** Prose, in which a word counts only if all the others are found too. */
  text?: string;
}

const fillers = new Set(
  `a after again all an and any are at be been but by can cannot cant could did do does doesnt dont for from get gets getting has have i in is isnt
  it its keep keeps me my no not of on or our please says so that the their them they this to too up us very was we what when why with wont you your`.split(
    /\s+/,
  ),
);

/** These say that something is wrong, but not what. They help to rank, and are never enough. */
const vague = new Set(['error', 'event', 'id', 'fail', 'problem', 'issue', 'user', 'citrix', 'code', 'work']);

/** Plurals and tenses go, so that "crashing" finds "crashes". */
const stemOf = (word: string): string =>
  word.replace(/(?<=\p{L}{3})(ing|ed|ly|ures?|es|e|(?<!s)s)$/u, '').replace(/([^\ds])\1$/, '$1');

const termsOf = (text: string): string[] =>
  (
    text
      .toLowerCase()
      .replace(/\b0x|['’]/g, '')
      .match(/[\p{L}\d]+/gu) ?? []
  )
    .filter((word) => !fillers.has(word))
    .map(stemOf);

const vagueTerms = new Set([...vague].map(stemOf));
const isCode = (term: string): boolean => /\d{2}/.test(term);

/** Gives the matches for a query, the best first. */
export function createSearch<Entry extends Searchable>(entries: Entry[]): (query: string) => Entry[] {
  const index = new MiniSearch({
    fields: ['title', 'keywords', 'text'],
    tokenize: termsOf,
    processTerm: (term) => term,
  });
  index.addAll(entries.map(({ title, keywords, text }, id) => ({ id, title, keywords, text })));

  return (query) => {
    const telling = [...new Set(termsOf(query))].filter((term) => !vagueTerms.has(term));
    if (telling.length === 0) return [];
    // The last word may be half typed. Half a number is another number.
    const prefix = (term: string, i: number, all: string[]): boolean =>
      i === all.length - 1 && term.length > 2 && !/^\d+$/.test(term);
    const ranked = index.search(query, { prefix, boost: { title: 4, keywords: 3 } }).flatMap(({ id, match, score }) => {
      const fieldsOf = (term: string): string[] =>
        Object.entries(match).flatMap(([found, fields]) => (found.startsWith(term) ? fields : []));
      const named = telling.filter((term) => fieldsOf(term).some((field) => field !== 'text'));
      const isWhole = telling.every((term) => fieldsOf(term).length > 0);
      const share = named.length / telling.length;
      const isTelling =
        isWhole ||
        (named.length > 1 && share > 0.5) ||
        (named.some(isCode) && telling.filter(isCode).length === 1 && share >= 1 / 3);
      return isTelling ? { entry: entries[id] as Entry, share, score } : [];
    });
    return ranked.sort((a, b) => b.share - a.share || b.score - a.score).map(({ entry }) => entry);
  };
}

export const searchableOf = ({ symptom, keywords, description }: Wizard): Searchable => ({
  title: symptom,
  keywords,
  text: description,
});
