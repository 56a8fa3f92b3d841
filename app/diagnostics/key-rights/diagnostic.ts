import { groupBy, onceForEach } from '../../core/collections';
import { type Unread, unlessUnread, unreadOf } from '../../core/evidence/unread';
import { check, worstTitle } from '../../core/judging/check';
import { defineDiagnostic, type Judgement, together } from '../../core/judging/diagnostic';
import type { FindingDraft } from '../../core/report/finding';
import { counted, listed, path, product, say, term } from '../../core/report/phrase';
import { advice, type Remedy } from '../../core/report/remedy';
import { headings, type TableView } from '../../core/report/view';
import citrixKeys, { type KeyFacts } from '../../sources/citrix-keys/source';
import { disputedKey, rightsIn, type Shortfall, shortfalls, tallyOf } from './rights';

const grant: Remedy = {
  ...advice(
    'grant-key-rights',
    'Restore the permissions of Network Service',
    'Run the script elevated. It saves the keys’ permissions first, adds one entry to each, and -Undo puts them back.',
    'Start the service again.',
  ),
  script: 'Grant-CitrixKeyRight.ps1',
  belongsInImage: true,
};

const rights = check('key-rights', 'Key permissions');

function shortFinding(short: Shortfall[], { services }: KeyFacts): FindingDraft {
  const wantedOn = new Map(short.map(({ key, wanted }) => [key, wanted]));
  // A key inherits from its parent.
  const tops = short.filter(({ key, wanted }) => wantedOn.get(key.slice(0, key.lastIndexOf('\\'))) !== wanted);
  const byLevel = [...groupBy(tops, ({ wanted }) => wanted)];
  return rights.problem('critical', grant, {
    brief: counted(short.length, 'key'),
    title: say`Network Service is missing permissions on ${listed(
      tops.map(({ key }) => path(`HKLM\\${key}`)),
      3,
    )}`,
    reason: services.length > 0 ? say`It is the account of ${listed(services.map(product))}.` : undefined,
    parameters: Object.fromEntries(byLevel.map(([level, own]) => [level, path(own.map(({ key }) => key).join('|'))])),
  });
}

const shortTable = (short: Shortfall[]): TableView => ({
  type: 'table',
  title: ['Network Service’s rights'],
  columns: headings('Key', 'It has', 'It should have'),
  rows: short.map(({ key, level, wanted }) => [[path(`HKLM\\${key}`)], [term(level)], [term(wanted)]]),
});

/** Windows closes some of its own services' keys, which says nothing of Citrix's. */
const unreadIn = (facts: KeyFacts): Unread[] => [
  ...unreadOf(facts, 'The permissions', 'The subkeys', 'The services'),
  ...unreadOf(facts, 'The account of a service').filter((one) => /citrix|^ctx|^ima|broker/i.test(one.path)),
];

const roleOf = ({ services }: KeyFacts): string => String(services.toSorted());

const hostsByRole = onceForEach((all: KeyFacts[]) => {
  const roles = [...groupBy(all, roleOf)];
  return new Map(roles.map(([role, own]) => [role, { tally: tallyOf(own), peerCount: own.length - 1 }]));
});

function judgeHost(facts: KeyFacts, all: KeyFacts[]): Judgement {
  const only = (finding: FindingDraft): Judgement => ({ readings: [], findings: [finding] });
  if (facts.keys.length === 0)
    return only(unlessUnread(unreadIn(facts), rights.notApplicable('No keys', 'The host has no Citrix registry key')));
  const readCount = rightsIn(facts).length;
  if (readCount === 0)
    return only(
      unlessUnread(
        unreadIn(facts),
        rights.unknown(
          'The keys’ permissions are not known',
          'None could be read.',
          'Run the probe as an administrator.',
        ),
      ),
    );
  const { tally = tallyOf([facts]), peerCount = 0 } = hostsByRole(all).get(roleOf(facts)) ?? {};
  const short = shortfalls(facts, tally, true);
  if (short.length > 0) return { ...only(shortFinding(short, facts)), views: [shortTable(short)] };
  const disputed = disputedKey(facts, tally);
  if (disputed)
    return only(
      rights.unknown(
        say`Some hosts give Network Service more permissions on ${path(`HKLM\\${disputed}`)}`,
        'Most do not. Either those hosts were given extra permissions, or all the others have lost them.',
        'Compare them, with a host that works as the baseline.',
      ),
    );
  return only(
    unlessUnread(
      unreadIn(facts),
      rights.ok(
        { count: readCount, total: facts.keys.length, noun: 'key' },
        'As needed',
        say`Network Service has all the required permissions on ${counted(readCount, 'Citrix key')}`,
        {
          reason:
            peerCount > 0
              ? say`They were compared with ${counted(peerCount, 'other host')}.`
              : 'Only the top keys and IMA’s can be judged without a working host to compare with.',
        },
      ),
    ),
  );
}

export default defineDiagnostic({
  id: 'key-rights',
  title: 'Citrix key permissions',
  needs: [citrixKeys],
  thresholds: {},
  remedies: [grant],
  judge: (factsOf, _, peers) => together(factsOf(citrixKeys).map((facts) => judgeHost(facts, peers(citrixKeys)))),

  explain(sides) {
    const [working = [], broken = []] = [sides.baseline, sides.candidate].map((side) =>
      side.flatMap(({ factsOf }) => factsOf(citrixKeys)),
    );
    const tally = tallyOf(working);
    const worst = broken
      .map((facts) => ({ facts, short: shortfalls(facts, tally, false) }))
      .find(({ short }) => short.length > 0);
    if (!worst) return { findings: [], views: [] };
    const finding = shortFinding(worst.short, worst.facts);
    return { headline: say`${finding.title}.`, findings: [finding], views: [shortTable(worst.short)] };
  },

  summarise: worstTitle,
});
