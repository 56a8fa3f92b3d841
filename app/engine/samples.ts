import { UsageError } from '../core/errors';
import type { Snapshot } from '../core/snapshot/snapshot';
import type { ReadSample } from '../core/sources/sample';
import { snapshotOf } from './judging';
import { gatherFiles } from './reading/gather-files';
import type { GatherOptions } from './reading/gathering';
import { samples } from './registry';
import { neverAborted } from './turns';

const options: GatherOptions = {
  ...{ encoding: null, process: null, timeZone: 'UTC', dateOrder: null, mappings: [], parameters: {} },
  keepTables: true,
  signal: neverAborted,
};

export const readSample: ReadSample = async (contents, side) => {
  const files = Object.entries(contents).map(([name, content]) => ({ name, content }));
  files.sort((a, b) => (a.name < b.name ? -1 : 1));
  const { found } = await gatherFiles({ held: { folder: 'sample', files }, side: side ?? null }, options);
  return found.map(({ hostEvidence: one }) => ({
    ...one,
    origin: { ...one.origin, machine: one.origin.name, sample: true },
  }));
};

export async function sampleSnapshot(id: string): Promise<Snapshot> {
  const sample = samples.find((known) => known.id === id);
  if (!sample) throw new UsageError(`There is no sample "${id}".`);
  return snapshotOf(await sample.gather(readSample), {
    parameters: {},
    thresholds: {},
    ...(sample.review && { review: sample.review }),
  });
}
