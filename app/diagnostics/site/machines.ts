import { groupBy } from '../../core/collections';
import { shortName } from '../../core/evidence/host-address';
import { unlessUnread, unreadOf } from '../../core/evidence/unread';
import { check } from '../../core/judging/check';
import type { FindingDraft } from '../../core/report/finding';
import { count, counted, host, joined, listed, path, product, say, time, user } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import { sum } from '../../core/statistics/summary';
import type { Site } from '../../sources/site/facts';
import type { Condition, Judged } from './condition';
import { explanations } from './reasons';
import { remedies } from './remedies';

export const utcText = (moment: string): Phrase => say`${time(moment.slice(0, 16).replace('T', ' '))} UTC`;

export const namesOf = (machines: Judged[]): Phrase =>
  listed(
    machines.map(({ name }) => host(name)),
    5,
  );

const explained = (name: string): Phrase => (Object.hasOwn(explanations, name) ? [` ${explanations[name]}`] : []);

export const unregisteredId = 'machine-unregistered';

function unregistered({
  name,
  group,
  power,
  registration,
  deregistrationReason: why,
  deregisteredAt,
}: Judged): FindingDraft {
  const isOn = power === null || power === 'On' || power === 'Unmanaged';
  const sentences = [
    why
      ? say`The broker’s reason is ${product(why)}.${explained(why)}`
      : ['The broker gives no reason, as for a machine that has never registered.'],
    deregisteredAt && say`It lost its registration at ${utcText(deregisteredAt)}.`,
    registration !== null &&
      registration !== 'Unregistered' &&
      say`Its registration state is ${product(registration)}.`,
    group && say`It is in ${path(group)}.`,
  ];
  return check(unregisteredId, 'Registration', host(name)).problem('warning', remedies.register, {
    brief: 'Unregistered',
    title: isOn
      ? say`${host(name)} is unregistered${why ? say` (${product(why)})` : []}`
      : say`${host(name)} is unregistered, and its power state is ${product(power)}`,
    reason: joined(
      sentences.filter((one) => Array.isArray(one)),
      ' ',
    ),
  });
}

function faulty({ name, fault, inMaintenance, maintenanceReason }: Judged): FindingDraft {
  const what = (inMaintenance ? maintenanceReason : fault) ?? '';
  return check('machine-fault', 'Faults', host(name)).problem('warning', remedies.fault, {
    brief: [product(what)],
    title: say`${host(name)} has the fault ${product(what)}`,
    reason: say`The broker reports that.${explained(what)}`,
  });
}

const loaded = ({ name, loadIndex }: Judged): FindingDraft =>
  check('machine-load', 'Load', host(name)).problem('warning', remedies.capacity, {
    brief: 'High',
    title: loadIndex ? say`${host(name)} has a load index of ${count(loadIndex)}` : say`${host(name)} is at full load`,
    reason: 'At 10,000 it gets no new session.',
  });

/** Studio's entry names the machine and, in English, what was done. Only the newest one about it counts. */
function maintenanceNote(machines: Judged[], { changes }: Site): FindingDraft {
  const entries = (changes ?? []).filter(({ text }) => /maintenance/i.test(text ?? ''));
  const said = machines.slice(0, 10).flatMap(({ name }) => {
    const entry = entries.find(({ text }) =>
      text
        ?.toLowerCase()
        .split(/[^\w-]+/)
        .includes(shortName(name)),
    );
    return entry?.user && entry.at && !/\boff\b/i.test(entry.text ?? '')
      ? [say`${user(entry.user)} set it on ${host(name)} at ${utcText(entry.at)}.`]
      : [];
  });
  return check('maintenance-mode', 'Maintenance mode').note(
    counted(machines.length, 'machine'),
    say`In maintenance mode: ${namesOf(machines)}`,
    said.length > 0 ? { reason: joined(said, ' ') } : {},
  );
}

const overall = check(unregisteredId, 'Registration');

/** Machines register all the time, so the controllers' count and the list's need not agree exactly. */
function unseenNote(machines: Judged[], { controllers, account }: Site): FindingDraft | null {
  const known = sum(
    (controllers ?? []).filter(({ state }) => state === 'Active').map(({ registeredCount }) => registeredCount ?? 0),
  );
  const seen = machines.filter(({ registration }) => registration === 'Registered').length;
  return known - seen > Math.max(5, 0.05 * known)
    ? overall.unknown(
        say`About ${counted(known - seen, 'machine')} could not be seen`,
        say`The controllers count ${count(known)} registered machines, and ${account ? user(account) : ['this account']} sees ${count(seen)}.`,
        'Use a Citrix administrator with the scope All. The role Read Only Administrator is enough.',
      )
    : null;
}

export function machineFindings(machines: Judged[], site: Site): FindingDraft[] {
  const byCondition = groupBy(machines, ({ condition }) => condition);
  const having = (condition: Condition): Judged[] => byCondition.get(condition) ?? [];
  const [unknown, inMaintenance] = [having('unknown'), having('maintenance')];
  const old = machines.filter(({ hasOldImage }) => hasOldImage);
  const failing = [...having('unregistered').map(unregistered), ...having('faulty').map(faulty)];
  const gap =
    unknown.length > 0
      ? overall.unknown(
          say`The state of ${counted(unknown.length, 'machine')} could not be checked`,
          say`The data does not say whether ${namesOf(unknown)} ${[unknown.length > 1 ? 'are' : 'is']} on and registered.`,
          'Export the columns RegistrationState and PowerState too.',
        )
      : unseenNote(machines, site);
  const whole = unlessUnread(
    unreadOf(site, 'The machines'),
    gap ??
      overall.ok(
        { count: machines.length, noun: 'machine' },
        'Registered',
        'All machines that should be registered are registered',
      ),
  );
  return [
    ...failing,
    ...having('full').map(loaded),
    ...(failing.length === 0 || whole.outcome === 'unknown' ? [whole] : []),
    ...(inMaintenance.length > 0 ? [maintenanceNote(inMaintenance, site)] : []),
    ...(old.length > 0
      ? [
          check('old-image', 'Images').note(
            counted(old.length, 'machine'),
            say`Still on an old image, until their next restart by the broker: ${namesOf(old)}`,
          ),
        ]
      : []),
  ];
}
