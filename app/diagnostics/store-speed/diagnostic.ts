import { note } from '../../core/judging/basis';
import { check } from '../../core/judging/check';
import { defineDiagnostic, type Judgement, together } from '../../core/judging/diagnostic';
import { byUrgency } from '../../core/report/finding';
import { bytes, count, counted, durationMs, path, product, say } from '../../core/report/phrase';
import { exactReading } from '../../core/report/reading';
import { advice, problem } from '../../core/report/remedy';
import type { Phrase } from '../../core/report/value';
import storeSpeed from '../../sources/store-speed/source';
import vdiskStore, { type StoreServer } from '../../sources/vdisk-store/source';

const relayOut = advice(
  'relay-out-store',
  'Give the store faster writes',
  'Keep vDisks that you merge or copy on a mirror. Or create the parity space again with a -WriteCacheSize on SSD that holds the largest vDisk: it cannot be changed later, and Server 2012 R2 allows 100 GB.',
);

interface Burst {
  writeBytes: number;
  cacheBytes: number;
  cacheMbs: number;
  diskMbs: number;
}

/** Trentent Tye's sequential writes in MB/s, on one small pool of Server 2012 R2. */
const published = { stripe: 150, parity: 43.5, dualParity: 26.1, intoCache: 100 };

/** The cache takes writes until it is full, and the disks take the rest. What drains meanwhile is not counted. */
function estimate({ writeBytes, cacheBytes, cacheMbs, diskMbs }: Burst, scope: Phrase | null) {
  const msFor = (amount: number, rate: number): number => (1000 * amount) / 1024 ** 2 / rate;
  const cached = Math.min(writeBytes, cacheBytes);
  const [burst, drain] = [
    durationMs(msFor(cached, cacheMbs) + msFor(writeBytes - cached, diskMbs)),
    durationMs(msFor(cached, diskMbs)),
  ];
  return {
    brief: [burst],
    words: say`${bytes(writeBytes)} would take about ${burst}${cached > 0 ? say`, and the cache ${drain} more to drain` : []}`,
    readings: [
      exactReading({ id: 'store.burst-time', name: ['Estimated time to write'], scope }, burst),
      exactReading({ id: 'store.drain-time', name: ['Estimated time to drain'], scope }, drain),
    ],
  };
}

const common = { id: 'store-speed', check: ['Store speed'] };

function judgeBurst(burst: Burst): Judgement {
  const { brief, words, readings } = estimate(burst, null);
  return { readings, findings: [{ ...common, ...note, brief, title: say`Writing ${words}` }] };
}

function judgeSpace({ path: folder, files, volume: { space } }: StoreServer['stores'][number]): Judgement[] {
  if (!space) return [];
  if (!space.resiliency) {
    const unknown = check(common.id, common.check, path(folder)).unknown(
      say`The layout of the space under ${path(folder)} is not known`,
      'Windows did not name it.',
      'Run Get-VirtualDisk on the server.',
    );
    return [{ readings: [], findings: [unknown] }];
  }
  const isParity = /parity/i.test(space.resiliency);
  const diskMbs = isParity ? (space.redundancy > 1 ? published.dualParity : published.parity) : published.stripe;
  const writeBytes = Math.max(0, ...files.map((file) => file.bytes));
  const cacheMbs = Math.max(diskMbs, published.intoCache);
  const { brief, words, readings } = estimate({ writeBytes, cacheBytes: space.cacheBytes, cacheMbs, diskMbs }, [
    path(folder),
  ]);
  const layout = product(`${isParity && space.redundancy > 1 ? 'dual ' : ''}${space.resiliency.toLowerCase()}`);
  const verdict = isParity && writeBytes > space.cacheBytes ? problem('warning', relayOut) : note;
  const finding = {
    ...{ ...common, ...verdict, subject: path(folder), brief },
    title: say`${path(folder)} is on a ${layout} space of ${counted(space.columns, 'column')}, with ${bytes(space.cacheBytes)} of write cache`,
    reason: say`Writing its largest file of ${words}. That takes ${count(diskMbs)} MB/s from a published test, and was not measured here: give your own rates to the probe store-speed.`,
  };
  return [{ readings, findings: [finding] }];
}

export default defineDiagnostic({
  id: 'store-speed',
  title: 'Store speed',
  needs: [vdiskStore, storeSpeed],
  thresholds: {},
  remedies: [relayOut],
  judge: (factsOf) =>
    together([
      ...factsOf(storeSpeed).map(judgeBurst),
      ...factsOf(vdiskStore).flatMap(({ stores }) => stores.flatMap(judgeSpace)),
    ]),
  summarise: (findings) => say`${findings.toSorted(byUrgency)[0]?.title ?? []}.`,
});
