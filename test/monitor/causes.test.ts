import { describe, expect, test } from 'vitest';
import { evidenceOf, hostEvidenceOf } from '../../app/core/evidence/evidence';
import { formatPhrase } from '../../app/core/report/format';
import { diagnostics } from '../../app/engine/registry';
import { sampleSnapshot } from '../../app/engine/samples';
import { exampleSiteFacts, exampleUserFacts, exampleVisits } from '../../app/sources/monitor/example';
import { exampleMachine, exampleSite, lostContact } from '../../app/sources/site/example';
import { blamedIn, planted } from '../../scripts/dev/bench/causes.mjs';
import { judge } from '../support/judge';

const reportOn = (id, facts) => judge([hostEvidenceOf({ name: 'ddc01' }, [evidenceOf(id, [facts])])], diagnostics);

describe('what the bad ones share', () => {
  test.each(Object.entries(planted))('%s is named, and nothing that goes with it', (name, harm) => {
    expect(blamedIn(exampleSiteFacts({ harm }))).toEqual([name]);
  });

  test('at most 5% of healthy weeks blame anything', () => {
    const blaming = Array.from({ length: 60 }, (_, seed) =>
      blamedIn(exampleSiteFacts({ seed, userCount: 100 })),
    ).filter(({ length }) => length);
    expect(blaming.length).toBeLessThanOrEqual(3);
  });

  test('one user who fails all week blames neither their gateway nor their machines', () => {
    expect(
      blamedIn(exampleSiteFacts({ harm: ({ user }) => user === 'SAMPLE\\user07' && { failureChance: 1 } })),
    ).toEqual([]);
  });

  test('a slower delivery group hides neither a slow host in it nor the day on which it got worse', () => {
    const withSlowOffice = (isHit) =>
      blamedIn(
        exampleSiteFacts({
          harm: (visit) => visit.machine.group === 'Office' && { slowMs: { profile: isHit(visit) ? 90_000 : 14_000 } },
        }),
      );
    expect(withSlowOffice(({ machine }) => machine.name === 'vda002.example.com')).toEqual([
      'logon vda002.example.com',
      'logon Office',
    ]);
    expect(withSlowOffice(({ atMs }) => atMs > Date.UTC(2026, 2, 5))).toContain(`logon ${Date.UTC(2026, 2, 5)}`);
  });

  test('one bad day is no lasting change', () => {
    const harm = ({ atMs }) => new Date(atMs).getUTCDay() === 3 && { slowMs: { profile: 30_000 } };
    expect(exampleSiteFacts({ harm }).site.changes).toEqual([]);
  });

  test('a change comes with its phase and that evening’s image update', async () => {
    const { findings } = (await sampleSnapshot('monitor-week')).report;
    const { title, reason } = findings.find(({ id }) => id === 'worse-since');
    expect(formatPhrase([...title, ' ', ...reason])).toMatch(
      /^Logons are slower since 2026-03-04.* Group Policy takes 9.* “Update master image/,
    );
  });

  test('unregistered machines name their hypervisor host', () => {
    const machines = Array.from({ length: 60 }, (_, i) =>
      exampleMachine(`vda${i}`, {
        hypervisorHost: `esx${i % 6}`,
        group: `Group ${i % 2}`,
        ...((i % 6 === 2 || i === 7) && lostContact),
      }),
    );
    expect(formatPhrase(reportOn('site', exampleSite(machines)).headline)).toBe(
      '11 machines are unregistered. 10 of the 10 running machines on the hypervisor host esx2 are unregistered, against 2% elsewhere.',
    );
  });
});

describe('a user’s slow logon', () => {
  const account = 'SAMPLE\\user07';
  const last = exampleVisits().findLast(({ user, kind }) => user === account && kind === 'logon');

  test.each([
    ['user', ({ user }) => user === account],
    ['machine', ({ machine }) => machine.name === last.machine.name],
    ['everyone', ({ atMs }) => Math.abs(atMs - last.atMs) < 3 * 3_600_000],
    ['once', ({ session }) => session === last.session],
  ])('is put down to %s', (who, isHit) => {
    const facts = exampleUserFacts(account, {
      harm: (visit) => isHit(visit) && { slowMs: { 'group-policy': 45_000 } },
    });
    const { findings, headline } = reportOn('monitor', facts);
    expect([findings.find(({ id }) => id === 'monitor-slow-logon').subject.value, formatPhrase(headline)]).toEqual([
      who,
      expect.stringContaining('Group Policy takes'),
    ]);
  });

  test('on a machine that has restarted since, it says so and offers to catch the next', () => {
    const facts = exampleUserFacts(account, {
      harm: ({ user }) => user === account && { slowMs: { profile: 45_000 } },
    });
    for (const visit of facts.user.visits) visit.hasRestarted = true;
    const { findings, headline } = reportOn('monitor', facts);
    expect(formatPhrase(headline)).toContain('The machine has restarted since');
    expect(findings.find(({ id }) => id === 'monitor-slow-logon').followUps[0].title).toEqual(['Catch the next logon']);
  });
});
