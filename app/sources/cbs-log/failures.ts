// Finds the failures among a CBS log's entries. A code alone is none: a healthy log has hundreds at Info level.
import { codeOf } from '../../core/report/error-code';
import type { Entry } from './entries';
import type { CbsFacts, Install, ServicingFailure } from './facts';
import { installedIn, mends } from './installs';

/** How many entries may lie between the errors of one failure, and between its cause and its first error. */
export const reach = 30;
const mostGroups = 500;

/** Every entry that starts, ends or clears a failure holds one of these. */
export const failureWords = ['error', 'WER:', 'Session:', 'Exec:', 'DISM', 'Startup:', 'completion'];

const ending =
  /^(?:WER: Generating failure report|Session: \S+ finalized).*?(?:status: |HRESULT = )(0x[89a-f][\da-f]{7})/i;
const work =
  /^(?:(Exec: Processing started|DISM\.EXE: Executing command line)|(Exec: Processing complete|Session: \S+ finalized|DISM\.EXE: <-+ Ending))/;
const telling = /internal error|mismatch|missing|corrupt|cannot|unable to|not found/i;

/** The component store logs these as it looks for things that need not exist. */
const routine = ['0x80004005', '0x80070002'];

/** CBS_E_PUBLIC_OBJECT_LEAK: a client did not let go of its session, which fails no update. */
const leak = '0x800f0909';

/** These fail only because a restart is due. */
const pending = ['0x80070bc9', '0x800f082f'];

function codeIn({ text }: Entry): string | undefined {
  const written = /(?:HRESULT ?= ?|gle=|hr: ?)(0x8[\da-f]{7}|8[\da-f]{7}\b|-21\d{8}\b)/i.exec(text)?.[1];
  return written && (codeOf(written) ?? undefined);
}

const packageIn = ({ text }: Entry): string | undefined => /[\w.-]+~[\da-f]{16}~\w*~[\w-]*~[\d.]*\d/i.exec(text)?.[0];

interface Episode {
  before: Entry[];
  errors: Entry[];
  quietFor: number;
}

function failureOf({ before, errors }: Episode, end: Entry | null): ServicingFailure | null {
  const codes = errors.flatMap((entry) => {
    const code = codeIn(entry);
    return code && (entry.component === 'CBS' || !routine.includes(code)) ? [code] : [];
  });
  const code = ending.exec(end?.text ?? '')?.[1]?.toLowerCase() ?? codes.at(-1);
  const last = end ?? errors.at(-1);
  if (!code || !last) return null;

  const sameCode = before.filter((entry) => codeIn(entry) === code).slice(0, 2);
  const hints = before.slice(-3).filter((entry) => telling.test(entry.text) && !codeIn(entry));
  const lines = [...new Set([...sameCode, ...hints, errors[0] ?? last, errors.at(-1) ?? last, last])];
  const said = (pattern: RegExp): string | null =>
    lines.map(({ text }) => pattern.exec(text)?.[1]).find(Boolean) ?? null;
  return {
    code,
    name: said(new RegExp(`${code} - (\\w+)\\]`, 'i')),
    package: [last, ...errors, ...sameCode].map(packageIn).find(Boolean) ?? null,
    phase: said(/failure source: ([^,]+)/i),
    count: 1,
    lastTime: last.time,
    isMended: false,
    lines: lines
      .sort((a, b) => a.line - b.line)
      .map(({ line, level, text }) => ({ line, level, text: text.slice(0, 600) })),
  };
}

export function createFailureFinder(): {
  add(entry: Entry): void;
  /** A scan has found the component store sound, or made it so. */
  noteSoundStore(): void;
  finish(): Pick<CbsFacts, 'failures' | 'installs' | 'runningSince'>;
} {
  const installs: Install[] = [];
  const groups = new Map<string, ServicingFailure>();
  let recent: Entry[] = [];
  let open: Episode | null = null;
  let previous: ServicingFailure | null = null;
  let runningSince: string | null = null;

  function close(end: Entry | null): void {
    const failure = failureOf(open ?? { before: recent.slice(-reach), errors: [], quietFor: 0 }, end);
    [open, recent] = [null, []];
    // A session ends with the code of the failure that it has already reported.
    if (!failure || (failure.package === null && failure.code === previous?.code && previous.package !== null)) return;
    const key = `${failure.code} ${failure.package}`;
    previous = { ...failure, count: 1 + (groups.get(key)?.count ?? 0) };
    groups.delete(key);
    groups.set(key, previous);
    if (groups.size > mostGroups) groups.delete(groups.keys().next().value as string);
  }

  function clear(by: ServicingFailure['clearedBy'], applies: (failure: ServicingFailure) => boolean): void {
    if (open) close(null);
    for (const failure of groups.values()) if (applies(failure)) failure.clearedBy ??= by;
  }
  const says = ({ lines }: ServicingFailure, pattern: RegExp): boolean => lines.some(({ text }) => pattern.test(text));

  /** The failures of each of DISM's commands, which a later run of the same command without any clears. */
  const failuresOf = new Map<string, ServicingFailure[]>();
  let session = { command: '', before: null as ServicingFailure | null };
  function followDism({ text }: Entry): void {
    const command = /Executing command line: *\S+(.*)/i.exec(text)?.[1];
    if (command !== undefined)
      session = {
        command: command
          .toLowerCase()
          .split(/\s+/)
          .filter((word) => !/^\/(source|limitaccess)/.test(word))
          .join(' '),
        before: previous,
      };
    if (!/Ending Dism\.exe session/i.test(text)) return;
    if (open) close(null);
    const earlier = failuresOf.get(session.command) ?? [];
    if (previous && previous !== session.before) failuresOf.set(session.command, [...earlier, previous]);
    else clear('repeat', (failure) => earlier.includes(failure));
  }

  return {
    noteSoundStore: () =>
      clear('scan', (failure) => failure.package === null && says(failure, /corrupt|repair|restore the image/i)),

    add(entry) {
      if (entry.component === 'DISM') followDism(entry);
      const [, start, end] = work.exec(entry.text) ?? [];
      if (start || end) runningSince = start ? entry.time : null;
      if (entry.text.startsWith('Startup: Processing complete') && /HRESULT = 0x0{8}/.test(entry.text))
        clear(
          'restart',
          (one) => pending.includes(one.code) || (one.package === null && says(one, /will be retried/i)),
        );
      if (ending.test(entry.text)) return close(entry);
      if (/^error$/i.test(entry.level) && codeIn(entry) !== leak) {
        const [named, before] = [packageIn(entry), open?.errors.at(-1)];
        if (named && before && (packageIn(before) ?? named) !== named) close(null);
        open ??= { before: recent.slice(-reach), errors: [], quietFor: 0 };
        open.errors[Math.min(open.errors.length, 100)] = entry;
        open.quietFor = 0;
        recent = [];
        return;
      }
      const installed = installedIn(entry.text);
      if (installed) {
        // Errors that name no package may yet get their report.
        if (open?.errors.some(packageIn)) close(null);
        for (const failure of groups.values()) failure.isMended ||= mends(installed, failure);
        if (installs.push({ package: installed, time: entry.time }) > mostGroups) installs.shift();
      }
      if (recent.push(entry) > 4 * reach) recent = recent.slice(-reach);
      if (open && ++open.quietFor > reach) {
        const kept = recent;
        close(null);
        recent = kept;
      }
    },

    finish() {
      if (open) close(null);
      return { failures: [...groups.values()].reverse(), installs, runningSince };
    },
  };
}
