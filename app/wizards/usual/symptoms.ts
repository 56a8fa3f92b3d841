import type { SymptomGroup } from '../../core/wizards/symptoms';

/** For the start page, the commonest first. */
export const symptomGroups: SymptomGroup[] = [
  {
    title: 'A user calls',
    icons: {
      'slow-logons': 'timer',
      'cannot-launch': 'barred',
      'stuck-session': 'hourglass',
      disconnects: 'unplugged',
      'session-lag': 'gauge',
      'temporary-profile': 'person',
    },
  },
  {
    title: 'Applications and policies',
    icons: {
      'app-start': 'window',
      crashes: 'bug',
      'policy-missing': 'clipboard',
      'slow-lists': 'list',
      'launch-customization': 'code',
      'after-update': 'history',
    },
  },
  {
    title: 'Machines and the site',
    icons: {
      'vda-registration': 'server',
      expiry: 'certificate',
      'database-outage': 'database',
      'service-start': 'wrench',
      'slow-boot': 'power',
      'update-fails': 'download',
    },
  },
  {
    title: 'Images and planning',
    icons: {
      'new-image': 'layers',
      'users-fit': 'people',
      'patch-cost': 'shield',
      'move-vdisk': 'disk',
      'image-checks': 'printer',
    },
  },
];
