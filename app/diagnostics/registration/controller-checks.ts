// Where a VDA gets its controllers, and what each of them answers.

import { shortName } from '../../core/evidence/host-address';
import { oneReading } from '../../core/judging/basis';
import { type Check, check, isProblem } from '../../core/judging/check';
import type { Judgement } from '../../core/judging/diagnostic';
import { type FindingDraft, statusOf } from '../../core/report/finding';
import {
  address,
  count,
  durationMs,
  host,
  identifier,
  joined,
  listed,
  product,
  say,
  term,
} from '../../core/report/phrase';
import { exactReading } from '../../core/report/reading';
import type { Phrase } from '../../core/report/value';
import type { ChainsView } from '../../core/report/view';
import type { Controller, Lookup, VdaFacts } from '../../sources/vda/source';
import { grounded, unreadLists, unreadPort } from './grounds';
import { remedies } from './remedies';

/** In the order in which a VDA takes them. */
const listNames = {
  given: 'the parameter',
  cache: 'the auto-update cache',
  policy: 'policy',
  registry: 'the registry',
  mcs: 'MCS’s Personality.ini',
};
const firstTlsVersion = 2407;

/** "(a b) c" is the group of a and b, which is tried first, and then c. */
export const groupsIn = (list: string): string[][] =>
  (list.match(/\([^()]*\)|[^()]+/g) ?? [])
    .map((group) => group.split(/[\s(),;]+/).filter(Boolean))
    .filter((group) => group.length > 0);

const isAddress = (name: string): boolean => /^[\d.]+$|:/.test(name);

export function nameFinding(one: Check, { name, addresses: [first], reverseName }: Lookup): FindingDraft {
  if (!first)
    return one.problem('critical', remedies.dns, {
      brief: 'No address',
      title: say`The name ${host(name)} does not resolve`,
    });
  if (isAddress(name))
    return one.problem('critical', remedies.list, {
      brief: 'Not a name',
      title: say`${address(name)} is an address, and Kerberos needs the controller’s name`,
    });
  if (reverseName && !isAddress(reverseName) && shortName(reverseName) !== shortName(name))
    return one.problem('warning', remedies.dns, {
      brief: 'Another name',
      title: say`${host(name)} is ${address(first)}, whose name is ${host(reverseName)}`,
      reason: 'One of the records is stale, or the name is an alias, with which Kerberos fails.',
    });
  return one.ok(
    oneReading,
    [address(first)],
    say`${host(name)} is ${address(first)}${reverseName ? [] : [', which has no reverse record']}`,
  );
}

function registrarFinding(
  { name, error, status, takesTls }: Controller,
  { port, machine }: VdaFacts,
  isRegistered: boolean,
): FindingDraft {
  const one = check('registrar', 'Registrars', host(name));
  const where = say`${host(name)} on port ${identifier(port)}`;
  if (status === 100) return one.ok(oneReading, 'Answers', say`The registrar of ${where} answers`);
  if (port === 443 && !error) return one.ok(oneReading, 'Port open', say`${where} takes connections`);
  if (error && takesTls && Number.parseInt(machine?.version ?? '', 10) >= firstTlsVersion)
    return isRegistered
      ? one.ok(oneReading, 'Only 443', say`${host(name)} takes connections on 443, over which this VDA can register`)
      : one.unknown(
          say`${where} is closed, and 443 is open`,
          'This VDA can register over 443, if it is set to.',
          'Check which port the site registers on.',
        );
  return one.problem('critical', remedies.reach, {
    brief: error ? 'Not reached' : status ? say`HTTP ${identifier(status)}` : 'No answer',
    title: error
      ? say`The VDA cannot reach ${where} (${product(error)})`
      : say`The registrar of ${where} ${status ? say`answers ${identifier(status)}, and not "100 Continue"` : ['does not answer']}`,
  });
}

function clockFinding(name: string, aheadMs: number, mostSkewMs: number): FindingDraft {
  const [one, gap] = [
    check('vda-clock', 'Clocks', host(name)),
    durationMs(1000 * Math.round(Math.abs(aheadMs) / 1000)),
  ];
  return Math.abs(aheadMs) < mostSkewMs
    ? one.ok(
        oneReading,
        'Agree',
        say`The clock agrees with that of ${host(name)}, to ${durationMs((gap.value as number) + 1000)}`,
      )
    : one.problem('critical', remedies.clock, {
        brief: say`${gap} off`,
        title: say`The VDA’s clock is ${gap} ${[aheadMs > 0 ? 'behind' : 'ahead of']} that of ${host(name)}`,
      });
}

function checksOf(controller: Controller, facts: VdaFacts, isRegistered: boolean, mostSkewMs: number): FindingDraft[] {
  const { name, addresses, aheadMs } = controller;
  return [
    nameFinding(check('controller-dns', 'Controllers’ names', host(name)), controller),
    ...(addresses.length > 0 ? [registrarFinding(controller, facts, isRegistered)] : []),
    ...(aheadMs === null ? [] : [clockFinding(name, aheadMs, mostSkewMs)]),
  ].map((finding) => grounded(finding, facts));
}

const chains = (checked: { name: string; findings: FindingDraft[] }[]): ChainsView => ({
  type: 'chains',
  title: ['The connection to each controller'],
  rows: checked.map(({ name, findings }) => ({
    label: [host(name)],
    links: findings.map((finding) => ({ label: finding.check, status: statusOf(finding), note: finding.brief })),
  })),
});

export function judgeControllers(facts: VdaFacts, isRegistered: boolean, mostSkewMs: number): Judgement {
  const list = check('controller-list', 'Controller list');
  const [used, ...others] = (Object.keys(listNames) as (keyof typeof listNames)[])
    .map((source) => ({ from: [listNames[source]], source, groups: groupsIn(facts.lists[source]) }))
    .filter(({ groups }) => groups.length > 0);
  if (!used) {
    const finding = facts.machine?.hasSiteOu
      ? list.unknown(
          'The VDA finds its controllers in Active Directory',
          'Jumpbench does not read the site’s OU.',
          'Name them with the parameter controllers.',
        )
      : list.problem(isRegistered ? 'warning' : 'critical', remedies.list, {
          brief: 'None',
          title: 'The VDA has no list of controllers',
        });
    return { readings: [], findings: [grounded(finding, facts)] };
  }

  const shown = (groups: string[][]): Phrase =>
    joined(
      groups.map((group) => listed(group.map(host), 8)),
      '; then ',
    );
  const names = used.groups.flat().map((name) => name.toLowerCase());
  const named = list.ok(
    oneReading,
    say`From ${used.from}`,
    say`The controllers come from ${used.from}: ${shown(used.groups)}`,
    {
      reason:
        others.length > 0
          ? joined(
              others.map(({ from, groups }) => say`It outranks ${from}, with ${shown(groups)}.`),
              ' ',
            )
          : undefined,
    },
  );
  const found = grounded(named, facts);
  const isSure = unreadLists(facts).length === 0;
  const confounder = { role: 'confounder' } as const;
  const readings = [
    exactReading({ id: 'vda.list-source', name: ['Controllers come from'], ...confounder }, term(used.source)),
    exactReading({ id: 'vda.port', name: ['Registrar’s port'], ...confounder }, identifier(facts.port)),
    ...[...new Set(names)].map((name) =>
      exactReading(
        { id: 'vda.controller', name: ['Controller’s group'], label: host(name), ...confounder },
        count(1 + used.groups.findIndex((group) => group.some((one) => one.toLowerCase() === name))),
      ),
    ),
  ].filter(({ id }) => (id === 'vda.port' ? unreadPort(facts).length === 0 : isSure));
  if (!facts.controllers) {
    const untried = check('registrar', 'Registrars').unknown(
      'The controllers were not tried',
      'Constrained Language Mode has no sockets.',
      'Run the probe on another machine, with the parameter controllers.',
    );
    return { readings, findings: [found, untried] };
  }

  const checked = facts.controllers
    .filter(({ name }) => names.includes(name.toLowerCase()))
    .map((controller) => ({ name: controller.name, findings: checksOf(controller, facts, isRegistered, mostSkewMs) }));
  // One controller that works is enough to register with, and a list that was not read may name one.
  const hasOne = !isSure || checked.some(({ findings }) => !findings.some(isProblem));
  const findings = checked
    .flatMap((one) => one.findings)
    .map((one) => (hasOne && one.outcome === 'problem' ? { ...one, severity: 'warning' as const } : one));
  return { readings, findings: [found, ...findings], views: [chains(checked)] };
}
