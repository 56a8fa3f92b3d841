// The phrases are model-written, as users and admins might report a fault.

import { expect, test } from 'vitest';
import { catalogue } from '../../app/engine/catalogue';
import { wizardsFor } from '../support/search';

const phrases = {
  'slow-logons': [
    'logon is slow',
    'login takes forever',
    'it takes 2 minutes to log on',
    'stuck on welcome screen',
    'black screen at logon',
    'Please wait for the Local Session Manager',
  ],
  'cannot-launch': [
    'cannot start desktop',
    'Cannot start app',
    'unable to connect to the server',
    'status 1030',
    'nothing happens when I click the icon',
  ],
  'slow-lists': [
    'cannot complete your request',
    'There are no apps or desktops available to you at this time',
    'storefront is slow',
  ],
  expiry: [
    'SSL error 61',
    'You have not chosen to trust the issuer',
    'certificate expired',
    'licence grace period',
    'no Remote Desktop License Servers available',
  ],
  'vda-registration': ['VDA unregistered', 'machines not registering', 'event 1002', 'Citrix Desktop Service'],
  disconnects: ['users keep getting disconnected', 'I get kicked out', 'connection interrupted'],
  'session-lag': ['typing is laggy', 'high latency', 'session freezes'],
  'stuck-session': ['ghost session', 'cannot reconnect', 'hung session'],
  'temporary-profile': [
    'temp profile',
    "We can't sign in to your account",
    'The User Profile Service failed the sign-in',
  ],
  crashes: ['print spooler crashing', 'application has stopped working', 'faulting module'],
  'app-start': ['0xc0000135', 'R6034 runtime error', 'missing DLL'],
  'policy-missing': ['GPO not applying', 'mapped drives missing'],
  'database-outage': ['local host cache', 'SQL outage'],
  'update-fails': ['windows update failed', '0x80073712'],
  'slow-boot': ['PVS targets boot slow'],
  'move-vdisk': ['convert VHD to VHDX'],
  'users-fit': ['how many users per server'],
  '': ['lunch menu', 'error', 'it does not work', 'error 99999', 'keyboard layout is French', 'webcam not found'],
};

test.each(Object.entries(phrases).flatMap(([id, all]) => all.map((phrase) => [phrase, id])))(
  '"%s" finds "%s" first',
  (phrase, id) => {
    expect(wizardsFor(phrase)[0] ?? '').toBe(id);
  },
);

test('every wizard is found by its own symptom, and has a place and an icon of its own on the start page', () => {
  const { wizards, symptomGroups } = catalogue();
  const placed = symptomGroups.flatMap(({ icons }) => Object.entries(icons));
  expect(wizards.map(({ symptom }) => wizardsFor(symptom)[0])).toEqual(wizards.map(({ id }) => id));
  expect([placed.map(([id]) => id).sort(), new Set(placed.map(([, icon]) => icon)).size]).toEqual([
    wizards.map(({ id }) => id).sort(),
    wizards.length,
  ]);
});

test('every probe is in one group', () => {
  const { probes, probeGroups } = catalogue();
  expect(probeGroups.flatMap((group) => group.probes).sort()).toEqual(probes.map(({ id }) => id).sort());
});
