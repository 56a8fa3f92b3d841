import { groupBy } from '../../core/collections';
import { aside, type Caveat } from '../../core/evidence/caveat';
import { listed, path, say } from '../../core/report/phrase';
import type { Phrase, Value } from '../../core/report/value';
import type { Part } from '../../core/sources/reader';
import type { OpenFile } from './open-file';
import { shortestNames } from './origin-names';

/**
 * For each part. A fault goes to the first part that its file gave, and what was merely assumed to the first of all. What
 * many files have in common is said once.
 */
export function fileWarnings(byFile: Map<unknown, Caveat[]>, files: OpenFile[], parts: Part<unknown>[]): Caveat[][] {
  const names = shortestNames(files.map(({ place }) => place));
  const partOf = new Map(
    parts.flatMap(({ from }, i) => (Array.isArray(from) ? from.map((file) => [file, i] as const) : [])).reverse(),
  );
  const all = files.flatMap((file, i) =>
    (byFile.get(file) ?? []).map((caveat) => ({
      caveat,
      file: path(names[i] ?? ''),
      part: 'aside' in caveat ? 0 : (partOf.get(file) ?? 0),
    })),
  );
  const byPart = groupBy(all, ({ part }) => part);
  return parts.map((_, i) => saidOnce(byPart.get(i) ?? [], files.length));
}

function saidOnce(all: { caveat: Caveat; file: Value }[], fileCount: number): Caveat[] {
  return [...groupBy(all, ({ caveat }) => JSON.stringify(caveat)).values()].map((group) => {
    const [{ caveat }] = group;
    const shown = listed(
      group.map(({ file }) => file),
      3,
    );
    const named = (message: Phrase): Phrase => (fileCount > 1 ? say`${shown}: ${message}` : message);
    return 'aside' in caveat ? aside(named(caveat.aside)) : named(caveat);
  });
}
