import { check, isProblem, worstTitle } from '../../core/judging/check';
import type { Judgement } from '../../core/judging/diagnostic';
import { defineDiagnostic, together } from '../../core/judging/diagnostic';
import type { FindingDraft } from '../../core/report/finding';
import { byUrgency } from '../../core/report/finding';
import { count, counted, joined, listed, path, say, user } from '../../core/report/phrase';
import { exactReading } from '../../core/report/reading';
import type { Site } from '../../sources/site/facts';
import site from '../../sources/site/source';
import siteExport from '../../sources/site-export/source';
import { commonFactorNotes } from './common-factor';
import type { Judged } from './condition';
import { fullLoad, judgedMachines } from './condition';
import { groupFindings, groupsOf, hasLoad, tallyOf } from './groups';
import { machineFindings, unregisteredId } from './machines';
import { remedies } from './remedies';
import { serviceFindings } from './services';
import { sessionFindings } from './sessions';
import { viewsOf } from './views';

const viewId = 'site-view';

/** What was seen, by whom, and what this way into a site does not show. */
function scopeNote(facts: Site, machines: Judged[]): FindingDraft {
  const { account, sessions } = facts;
  const seen = [
    facts.machines &&
      say`${counted(machines.length, 'machine')}${machines.length > 0 ? say` (${tallyOf(machines)})` : []}`,
    sessions && counted(sessions.length, 'session'),
  ].filter((one) => one !== null);
  const parts = {
    machines: facts.machines,
    load: machines.length === 0 || machines.some(hasLoad),
    faults: machines.length === 0 || machines.some(({ fault }) => fault),
    sessions,
    controllers: facts.controllers,
    'hypervisor connections': facts.hypervisors,
    licensing: facts.licence,
  };
  const lacking = Object.entries(parts).flatMap(([name, given]) => (given ? [] : [[name]]));
  const whose = account
    ? say`This is what ${user(account)} may see.`
    : ['This is what the account that made the export may see.'];
  return check(viewId, 'What was seen').note(counted(machines.length, 'machine'), listed(seen), {
    reason: say`${whose} An administrator with a scope sees only a part of the site.${lacking.length > 0 ? say` It does not cover ${listed(lacking, 7)}.` : []}`,
  });
}

function judgeSite(facts: Site, limits: Record<'high-load-index' | 'stuck-minutes', number>): Judgement {
  const machines = judgedMachines(facts, limits['high-load-index']);
  const groups = groupsOf(machines, facts);
  const isOfSessions = !facts.machines && !facts.account && Boolean(facts.sessions?.length);
  return {
    readings: groups
      .filter(({ name }) => name)
      .map(({ name, machines: own }) =>
        exactReading(
          { id: 'site.machines', label: path(name), name: say`Machines in ${path(name)}` },
          count(own.length),
        ),
      ),
    findings: [
      ...serviceFindings(facts),
      ...(isOfSessions
        ? []
        : [...groupFindings(groups, facts), ...machineFindings(machines, facts), ...commonFactorNotes(machines)]),
      ...(facts.sessions ? sessionFindings(facts.sessions, facts, 60_000 * limits['stuck-minutes']) : []),
      scopeNote(facts, machines),
    ],
    views: viewsOf(groups, facts),
  };
}

export default defineDiagnostic({
  id: 'site',
  title: 'Site',
  needs: [site, siteExport],
  thresholds: {
    'high-load-index': {
      default: 8500,
      range: [1, fullLoad],
      description: 'The load index from which a machine’s load is a problem',
    },
    'stuck-minutes': { default: 10, description: 'The minutes after which a logon or a reconnection is stuck' },
  },
  remedies: Object.values(remedies),
  page: true,

  judge: (factsOf, limits) =>
    together([...factsOf(site), ...factsOf(siteExport)].map((facts) => judgeSite(facts, limits))),

  summarise(findings) {
    const problems = findings.filter(isProblem).sort(byUrgency);
    const [worst] = problems;
    if (!worst) {
      const seen = findings.filter(({ id }) => id === viewId).map(({ title }) => title);
      return findings.some(({ outcome }) => outcome === 'unknown')
        ? worstTitle(findings)
        : say`No problem was found in ${listed(seen)}.`;
    }
    const unregistered = problems.filter(({ id }) => id === unregisteredId);
    const summed = unregistered.length > 1 ? unregistered : [];
    const isApart = !summed.includes(worst);
    const restCount = problems.length - summed.length - Number(isApart);
    const sentences = [
      isApart && say`${worst.title}.`,
      summed.length > 0 && say`${counted(summed.length, 'machine')} are unregistered.`,
      ...findings
        .filter(({ id, subject }) => id === 'common-factor' && subject?.value !== worst.subject?.value)
        .map(({ title }) => say`${title}.`),
      restCount > 0 && say`The site has ${counted(restCount, 'more problem')}.`,
    ];
    return joined(
      sentences.filter((one) => one !== false),
      ' ',
    );
  },
});
