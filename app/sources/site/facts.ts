// One set of facts for a site, whichever door they came by. Null is what that door, or that export, does not give.

import { z } from 'zod';
import { unreadParts } from '../../core/evidence/unread';
import { field } from '../../core/report/value';

/** Each release adds values to Citrix's enums, so any is taken. */
const state = field('product').nullable();
const flag = z.boolean().nullable();
const amount = z.number().nullable();
/** As ISO 8601, with its zone. */
const moment = field('time').nullable();
const ownName = field('path').nullable();

const machineSchema = z.object({
  name: field('host'),
  /** Empty for a machine in no delivery group. */
  group: ownName,
  catalog: ownName,
  tags: z.array(field('path')).nullable(),
  version: state,
  os: state,
  hypervisorHost: field('host').nullable(),
  registration: state,
  power: state,
  fault: state,
  summary: state,
  logonMode: state,
  sessionSupport: state,
  allocation: state,
  inMaintenance: flag,
  maintenanceReason: state,
  hasOldImage: flag,
  loadIndex: amount,
  sessionCount: amount,
  deregistrationReason: state,
  deregisteredAt: moment,
  /** When the hypervisor last reported a change, such as its start. */
  hostingChangedAt: moment,
});

const sessionSchema = z.object({
  user: field('user').nullable(),
  machine: field('host').nullable(),
  state,
  changedAt: moment,
  isHidden: flag,
  isLoggingOn: flag,
  /** The StoreFront server that launched it. */
  launchedBy: field('host').nullable(),
});

const controllerSchema = z.object({
  name: field('host'),
  state,
  version: state,
  registeredCount: amount,
  licenceServerState: state,
  graceState: state,
  activation: state,
  activationEndsAt: moment,
});

export const siteFacts = z.object({
  name: ownName,
  /** Whose view it is. */
  account: field('user').nullable(),
  /** It was read between these two moments. An export only hints at them. */
  earliest: moment,
  latest: moment,
  database: state,
  licence: z.object({ isInGrace: flag, graceHoursLeft: amount, endsAt: moment.optional() }).nullable(),
  machines: z.array(machineSchema).nullable(),
  sessions: z.array(sessionSchema).nullable(),
  groups: z
    .array(
      z.object({ name: field('path'), isEnabled: flag, hasAutoscale: flag, inMaintenance: flag, machineCount: amount }),
    )
    .nullable(),
  catalogs: z
    .array(z.object({ name: field('path'), provisioning: state, pvsServer: field('host').nullable() }))
    .nullable(),
  controllers: z.array(controllerSchema).nullable(),
  hypervisors: z.array(z.object({ name: field('path'), state })).nullable(),
  /** The configuration log, the newest first. */
  changes: z.array(z.object({ at: moment, user: field('user').nullable(), text: field('text').nullable() })).nullable(),
  unread: unreadParts(
    'The site',
    'The machines',
    'The sessions',
    'The delivery groups',
    'The catalogs',
    'The controllers',
    'The hypervisor connections',
    'The database state',
  ),
});

export type Site = z.infer<typeof siteFacts>;
export type Machine = z.infer<typeof machineSchema>;
export type Session = z.infer<typeof sessionSchema>;
export type Controller = z.infer<typeof controllerSchema>;

export const nothingKnown: Site = {
  name: null,
  account: null,
  earliest: null,
  latest: null,
  database: null,
  licence: null,
  machines: null,
  sessions: null,
  groups: null,
  catalogs: null,
  controllers: null,
  hypervisors: null,
  changes: null,
  unread: [],
};

export const isOff = ({ power, summary }: Machine): boolean =>
  ['Off', 'Suspended', 'TurningOff', 'Suspending'].includes(power ?? summary ?? '');
