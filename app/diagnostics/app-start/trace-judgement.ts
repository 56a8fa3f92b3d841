import { groupBy, uniqueBy } from '../../core/collections';
import { jumpTo } from '../../core/evidence/table';
import { check } from '../../core/judging/check';
import type { Judgement } from '../../core/judging/diagnostic';
import type { FindingDraft } from '../../core/report/finding';
import { counted, identifier, listed, path, product, say } from '../../core/report/phrase';
import type { Phrase, TextValue } from '../../core/report/value';
import type { Clue } from '../../digests/clues';
import { clueTable, jumpToClue, lastPart } from '../../digests/clues';
import type { Crash, Start } from './digests';
import { remedies } from './remedies';

const dllNotFound = 0xc0000135;
const accessDenied = [5, 0xc0000022, 0x80070005];

const namesOf = (clues: Clue[]): Phrase => listed(clues.map((clue) => product(lastPart(clue.path))));

function runtimeFinding(loads: [Clue, ...Clue[]]): FindingDraft {
  const program = product(loads[0].process ?? 'A program');
  return check('packaged-runtime', 'Runtime', program).problem('critical', remedies.runtime, {
    brief: 'From the package',
    title: say`${program} loads ${namesOf(loads)} from its App-V package’s own winsxs`,
    reason: say`Windows does not accept that copy as the side-by-side assembly, which gives error R6034. It is ${path(loads[0].path)}.`,
    jump: jumpToClue(loads[0]),
  });
}

const statusText = (status: number): TextValue =>
  product(status < 0x10000 ? String(status) : `0x${status.toString(16).toUpperCase()}`);

const crashMeanings: Record<number, string> = {
  3221225477: 'an access violation',
  3221225725: 'a stack overflow',
  3221225781: 'a missing DLL',
  3221225785: 'a function that a DLL lacks',
  3221225794: 'a DLL that failed to start',
  3221226356: 'a corrupted heap',
  3221226505: 'an abort, or an overrun of the stack',
  3762504530: 'a .NET exception that nothing handled',
};

function crashFinding([{ process, pid, exitStatus }, ...others]: [Crash, ...Crash[]]): FindingDraft {
  const program = product(process ?? 'A program');
  const one = check('app-crash', 'Crashes', program);
  if (exitStatus === null)
    return one.unknown(
      say`${program} ended, and the trace does not say how`,
      'The export lacks the Detail column, which holds the exit status.',
      'Drop the PML instead.',
    );
  const meaning = crashMeanings[exitStatus >>> 0];
  return one.problem('critical', remedies.crash, {
    brief: 'Crashed',
    title: say`${program} ended with ${statusText(exitStatus >>> 0)}${meaning ? [`, ${meaning}`] : []}`,
    reason: say`It did so ${counted(others.length + 1, 'time')}. The trace shows no missing DLL and no refusal that explains it.`,
    jump: jumpTo({ pid: identifier(pid) }),
  });
}

function startFindings({ process, exitStatus, missing, denied }: Start): FindingDraft[] {
  const program = product(process ?? 'A program');
  const dlls = check('dll-not-found', 'DLLs', program);
  if (exitStatus === null)
    return [
      dlls.notApplicable('Still running', say`${program} never found ${namesOf(missing)}, and did not end`, {
        reason: 'The program may not need it. If it shows an error, close that before you stop the trace.',
      }),
    ];
  const status = exitStatus >>> 0;
  const ended = say`${program} ended with ${statusText(status)}`;
  const findings: FindingDraft[] = [];
  if (missing[0])
    findings.push(
      dlls.problem(status === dllNotFound ? 'critical' : 'warning', remedies.dll, {
        brief: 'Not found',
        title: say`${ended}, and never found ${namesOf(missing)}`,
        reason:
          status === dllNotFound
            ? 'That status means that a DLL is missing.'
            : 'The exit status does not confirm that this is the cause.',
        jump: jumpToClue(missing[0]),
      }),
    );
  if (denied[0])
    findings.push(
      check('denied-before-exit', 'Access', program).problem(
        accessDenied.includes(status) ? 'critical' : 'warning',
        remedies.access,
        {
          brief: 'Denied',
          title: say`${ended} just after it was denied ${path(denied[0].path)}`,
          jump: jumpToClue(denied[0]),
        },
      ),
    );
  return findings;
}

export function judgeTrace(starts: Start[], packagedRuntimes: Clue[], crashes: Crash[]): Judgement {
  const unexplained = crashes.filter(({ pid }) => !starts.some((start) => start.pid === pid));
  const distinct = uniqueBy(starts, ({ process, exitStatus }) => `${process} ${exitStatus}`);
  const clues = [...packagedRuntimes, ...distinct.flatMap(({ missing, denied }) => [...missing, ...denied])];
  return {
    readings: [],
    findings: [
      ...[...groupBy(packagedRuntimes, ({ process }) => process).values()].map(runtimeFinding),
      ...distinct.flatMap(startFindings),
      ...[...groupBy(unexplained, ({ process, exitStatus }) => exitStatus && process).values()].map(crashFinding),
    ],
    views: clues.length > 0 ? [clueTable('DLLs that were loaded or not found', clues)] : [],
  };
}
