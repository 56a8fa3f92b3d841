// Whether Local Host Cache would work in the next outage.

import { onceForEach } from '../../core/collections';
import { shortName } from '../../core/evidence/host-address';
import { check } from '../../core/judging/check';
import type { FactsOf } from '../../core/judging/diagnostic';
import type { FindingDraft } from '../../core/report/finding';
import { counted, freeText, host, listed, say } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import { type CitrixLog, logBasis } from '../../digests/citrix-logs';
import { elementsNamed, parseXml } from '../../formats/xml/tree';
import storefront from '../../sources/storefront/source';
import storefrontFiles from '../../sources/storefront-files/source';
import { remedies } from './remedies';

export function syncFindings(log: CitrixLog, timeOf: (utcMs: number) => Phrase): FindingDraft[] {
  const { events } = log;
  const one = check('config-sync', 'Configuration sync');
  const imports = events.filter(({ service }) => service === 'sync');
  const good = imports.findLast(({ id }) => id === 504);
  const failed = imports.slice(good ? imports.indexOf(good) + 1 : 0);
  const lastGood = good
    ? say`The last successful import was at ${timeOf(good.utcMs)}`
    : ['The log holds no successful import'];
  if (failed.length > 1)
    return [
      one.problem('critical', remedies.sync, {
        brief: counted(failed.length, 'failure'),
        title: say`The last ${counted(failed.length, 'import')} into Local Host Cache failed`,
        reason: say`${lastGood}. ${freeText(failed.at(-1)?.text ?? '')}`,
      }),
    ];
  if (failed.length === 1)
    return [
      one.unknown(
        'The last import into Local Host Cache failed',
        say`${lastGood}. One failure can be a restart.`,
        'Look again after the next import.',
      ),
    ];
  return good
    ? [
        one.ok(
          { ...logBasis(log), count: imports.length, noun: 'import' },
          'Imported',
          say`Local Host Cache last imported the configuration at ${timeOf(good.utcMs)}`,
        ),
      ]
    : [];
}

/** The servers of each farm in the stores' web.config files. */
const farmsIn = onceForEach((factsOf: FactsOf): string[][] => {
  const files = [...factsOf(storefront).flatMap((server) => server.files), ...factsOf(storefrontFiles)];
  return files
    .filter(({ text }) => text?.includes('<farm '))
    .flatMap(({ text }) => elementsNamed(parseXml(text ?? ''), 'farm'))
    .map(({ children }) =>
      children
        .filter(({ name }) => name === 'servers')
        .flatMap((list) => list.children.flatMap(({ attributes }) => attributes.name ?? [])),
    );
});

export function listingFindings(computer: string, controllers: string[], peers: FactsOf): FindingDraft[] {
  const one = check('controller-not-listed', 'In StoreFront', host(computer));
  const farms = farmsIn(peers);
  const lists = (farm: string[], name: string): boolean => farm.map(shortName).includes(shortName(name));
  const ofSite = farms.filter((farm) => controllers.some((name) => lists(farm, name)));
  const lacking = ofSite.find((farm) => !lists(farm, computer));
  if (farms.length === 0) return [];
  if (ofSite.length === 0)
    return [
      one.unknown(
        say`No store names ${host(computer)} or another of these controllers`,
        'The stores may reach them through a load balancer.',
        'Check that it has every controller.',
      ),
    ];
  return [
    lacking
      ? one.problem('warning', remedies.list, {
          brief: 'Not listed',
          title: say`A store lists ${listed(lacking.map(host))}, and not ${host(computer)}`,
          reason: 'If that one is elected in an outage, the store has no broker.',
        })
      : one.ok({ count: ofSite.length, noun: 'list' }, 'Listed', say`The stores list ${host(computer)}`),
  ];
}
