import type { PvsFarm, PvsTarget } from './source';

/** An invented farm of two servers, with one vDisk of two versions. */
export const exampleFarm = (changes: Partial<PvsTarget> = {}, newestOnSecond = 0): PvsFarm => ({
  targets: [{}, changes].map((own, i) => ({
    name: `VDA00${i + 1}`,
    diskId: 'one',
    version: 7,
    access: 0,
    status: '3,100',
    ...own,
  })),
  disks: [
    {
      id: 'one',
      name: 'Store\\Server2022',
      cacheType: 9,
      versions: [6, 7].map((version) => ({ version, access: 0, isPending: false, isSpare: false })),
      copies: [6, 7].flatMap((version) => [
        { version, server: 'PVS01', state: 0 },
        { version, server: 'PVS02', state: version === 7 ? newestOnSecond : 0 },
      ]),
    },
  ],
});
