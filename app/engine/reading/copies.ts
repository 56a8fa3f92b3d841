// A copy holds the same measurements, not more of them. Counted twice, it would make a result look certain.

import { groupBy } from '../../core/collections';
import { aside } from '../../core/evidence/caveat';
import type { Evidence } from '../../core/evidence/evidence';
import { listed, path, say } from '../../core/report/phrase';
import { type Warning, warningOf } from '../../core/report/report';
import { isDigestId } from '../../core/sources/digest';
import { readers } from '../registry';
import type { Found } from './origin-names';

const isRecording = ({ sourceId }: Evidence): boolean =>
  isDigestId(sourceId) || readers.some(({ id, table }) => id === sourceId && table);

/** Two machines can have the same settings, but never the same recording, whatever its files are called. */
function identityOf({ hostEvidence: { origin, evidence, failure, judged }, isStored }: Found): string {
  if (isStored || evidence.length === 0 || !evidence.every(isRecording))
    return JSON.stringify([origin.machine, evidence, failure, judged]);
  const recorded = evidence.map(({ sourceId, batches }) => [sourceId, batches]);
  return JSON.stringify(recorded, (name, value) => (name === 'file' ? undefined : value));
}

export function withoutCopies(all: Found[], warnings: Warning[]): Found[] {
  return [...groupBy(all, identityOf).values()].map((group) => {
    const [original, ...copies] = group.map(({ hostEvidence }) => hostEvidence.origin.name);
    const others = copies.filter((name) => name !== original).map(path);
    if (others.length > 0)
      warnings.push(
        warningOf(null, aside(say`Left out as the same as ${path(original ?? '')}: ${listed(others, 3)}.`)),
      );
    return group[0];
  });
}
