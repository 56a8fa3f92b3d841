import type { Basis } from '../../core/judging/basis';
import { check } from '../../core/judging/check';
import type { Judgement } from '../../core/judging/diagnostic';
import { spellingsOf } from '../../core/report/error-code';
import type { FindingDraft } from '../../core/report/finding';
import { count, counted, freeText, identifier, listed, path, product, say, term, time } from '../../core/report/phrase';
import { exactReading } from '../../core/report/reading';
import { headings, type TableView } from '../../core/report/view';
import type { CbsFacts, Install, ServicingFailure } from '../../sources/cbs-log/facts';
import { mends } from '../../sources/cbs-log/installs';
import { codes, explain } from './codes';
import { remedies } from './remedies';

const id = 'servicing-failure';
const updateOf = (name: string): string => /KB\d+/i.exec(name)?.[0] ?? name.replace(/~.*/, '');

const clearances = {
  restart: 'the restart that followed ended well',
  scan: 'a later scan found the component store healthy',
  repeat: 'the same command later ran without an error',
};

function sfcFindings({ sfc }: CbsFacts): FindingDraft[] {
  const one = check('sfc-unrepaired', 'System files');
  if (!sfc) return sfc === null ? [] : [one.neverComputed()];
  const { unrepaired, isFinished, isStoreRepaired } = sfc;
  if (unrepaired.length > 0)
    return [
      one.problem(isStoreRepaired ? 'warning' : 'critical', remedies.files, {
        brief: counted(unrepaired.length, 'file'),
        title: say`SFC could not repair ${counted(unrepaired.length, 'file')}: ${listed(unrepaired.map(product), 6)}`,
        reason: say`That was at ${time(sfc.time)}.${isStoreRepaired ? [' The store has been found healthy since, and SFC has not run again.'] : []}`,
      }),
    ];
  return [
    isFinished
      ? one.ok({ count: 1, noun: 'scan' }, 'Sound', say`SFC left no file unrepaired at ${time(sfc.time)}`)
      : one.unknown('SFC’s last scan has no end in the log', 'It was stopped, or is still running.', 'Run it again.'),
  ];
}

function failureFinding(failure: ServicingFailure, laterInstalls: Install[]): FindingDraft {
  const code = product(failure.code);
  const one = check(id, 'Updates', code);
  const what = failure.package ? say`${product(updateOf(failure.package))}` : ['Servicing'];
  const title = say`${what} failed with ${code}${failure.name ? say` (${product(failure.name)})` : []}`;
  if (failure.isMended) return one.note('Installed since', say`${title}, and was installed later`);
  if (failure.clearedBy)
    return one.note('Cleared since', say`${title}, and ${[clearances[failure.clearedBy]]}`, {
      reason: failure.package ? 'The log does not show the update installed since. Run it again.' : undefined,
    });
  const later = laterInstalls.find((install) => mends(install.package, failure));
  if (later)
    return one.unknown(
      say`${title}, and a later log has it installed at ${time(later.time)}`,
      'A log does not name its machine. If both are of one machine, the failure is over.',
      'If they are not, read this log on its own.',
    );
  const [meaning, remedy] = explain(failure);
  return one.problem('critical', remedy, {
    brief: [code],
    title,
    reason: say`${[meaning]} It failed ${counted(failure.count, 'time')}, last at ${time(failure.lastTime)}${failure.phase ? say`, in the phase ${product(failure.phase)}` : []}.`,
    code: {
      file: path('CBS.log'),
      line: failure.lines[0]?.line ?? null,
      excerpt: freeText(failure.lines.map(({ text }) => text).join('\n')),
      corrected: null,
    },
  });
}

const causeTable = (failures: ServicingFailure[]): TableView => ({
  type: 'table',
  title: ['The lines behind each failure'],
  columns: headings('Package', 'Code', 'Line', 'Level', 'Text'),
  rows: failures.flatMap((failure) =>
    failure.lines.map(({ line, level, text }) => [
      [product(updateOf(failure.package ?? ''))],
      [product(failure.code)],
      [identifier(line)],
      [product(level)],
      [freeText(text)],
    ]),
  ),
});

export function judgeLog(facts: CbsFacts, others: CbsFacts[]): Judgement {
  const { failures, corrupt, lineCount, lastTime } = facts;
  const basis: Basis = { count: lineCount, noun: 'line', period: [facts.firstTime, lastTime] };
  // One machine's logs follow one another.
  const laterInstalls = others.filter(({ firstTime }) => firstTime >= lastTime).flatMap(({ installs }) => installs);
  const standing = failures.filter(({ isMended, clearedBy }) => !isMended && !clearedBy);
  const findings = failures.map((failure) => failureFinding(failure, laterInstalls));
  if (standing.length === 0 && facts.runningSince)
    findings.unshift(
      check(id, 'Updates').unknown(
        say`Servicing began work at ${time(facts.runningSince)}, and the log does not show how that ended`,
        'It was still running when the log was copied, or the log is cut short.',
        'Copy the log again once it has finished.',
      ),
    );
  else if (standing.length === 0)
    findings.unshift(
      check(id, 'Updates').ok(
        basis,
        'No failure',
        say`No update is failing in ${counted(lineCount, 'line')} of the log`,
        {
          reason: 'Codes at Info level are routine, and count only where an error or a failure report follows.',
        },
      ),
    );
  if (corrupt.count > 0)
    findings.push(
      check('store-corrupt', 'Component store', term('component store')).problem('critical', remedies.store, {
        brief: say`${count(corrupt.count)} damaged`,
        title: say`The last scan of the component store left ${counted(corrupt.count, 'item')} damaged`,
        reason: corrupt.first.length > 0 ? say`They include ${listed(corrupt.first.map(product))}.` : undefined,
      }),
    );
  return {
    readings: [exactReading({ id: 'servicing.failures', name: ['Failing updates'] }, count(standing.length))],
    findings: [...findings, ...sfcFindings(facts)],
    views: standing.length > 0 ? [causeTable(standing.slice(0, 50))] : [],
  };
}

/** A code alone shows that something failed, and not why. */
export function judgeCode(code: string): FindingDraft {
  const [meaning, remedy] = codes[code] ?? [];
  const name = say`${product(code)} (${product(spellingsOf(code)[1] ?? '')})`;
  return {
    ...check(id, 'Updates', product(code)).unknown(
      meaning ? say`${name}: ${[meaning.replace(/\.$/, '')]}` : say`${name} is not an update code that Jumpbench knows`,
      'A code alone does not show the cause.',
      remedy === remedies.server || remedy === remedies.service
        ? remedy.steps.join(' ')
        : 'Drop CBS.log here, from Windows\\Logs\\CBS on that machine.',
    ),
    brief: [product(code)],
  };
}
