import { FileError, UsageError } from '../core/errors';
import type { Report } from '../core/report/report';
import { reportJson } from '../core/report-views/report-json';
import { asciiJson, oneLine } from '../core/sharing/inert';
import { failedHosts, type Snapshot } from '../core/snapshot/snapshot';
import type { HostProgress, RunRequest } from '../engine/api';
import { readSnapshot } from '../engine/files/snapshot-files';
import { operations } from '../engine/operations';
import { remedies } from '../engine/registry';
import { cancelOnInterrupt } from './connection';
import { exitCodeOf, exitCodes } from './exit-codes';
import { fileSettings, type ReportOptions } from './options';
import { noticeLines, reportText } from './report-text';
import { checkSave, save } from './save-option';

async function earlierReport({ since, failOn }: ReportOptions): Promise<Report | null> {
  if (since === undefined) return null;
  if (!failOn) throw new UsageError('--since goes with --fail-on.');
  const { report } = await readSnapshot(since).catch((error) => {
    throw error instanceof FileError ? new UsageError(`--since: ${since} cannot be read: ${error.message}.`) : error;
  });
  return report;
}

/** A line for each host as it finishes and, on a terminal, one more that shows what is going on. */
export function progressPrinter(): (progress: HostProgress) => void {
  const states = new Map<string, HostProgress['state']>();
  const { stderr } = process;
  return ({ host, side, state, activity }) => {
    states.set(`${side} ${host}`, state);
    const finished = [...states.values()].filter((one) => one === 'done' || one === 'failed').length;
    const line = oneLine(`[${finished}/${states.size}] ${host}: ${activity}`);
    const clear = stderr.isTTY ? '\r\x1b[K' : '';
    if (state === 'done' || state === 'failed') stderr.write(`${clear}${line}\n`);
    else if (state === 'running' && stderr.isTTY) stderr.write(clear + line.slice(0, stderr.columns - 1));
  };
}

/** What `probe`, `analyze` and `compare` all end in. */
export async function runAndPrint(request: RunRequest, options: ReportOptions): Promise<Report> {
  await checkSave(request, options);
  const signal = cancelOnInterrupt();
  const since = await earlierReport(options);
  const snapshot = await operations.run(
    {
      ...request,
      parameters: options.param,
      thresholds: options.threshold,
      ...(await fileSettings(options)),
      from: options.from,
      until: options.until,
      hours: options.hours,
      weekdaysOnly: options.weekdays,
      splitAt: options.splitAt,
      keepTables: options.withTables ?? false,
    },
    { signal, onProgress: progressPrinter() },
  );
  return printAndStore(snapshot, options, since, signal.aborted);
}

export async function printAndStore(
  snapshot: Snapshot,
  options: ReportOptions,
  since: Report | null,
  wasCancelled: boolean,
): Promise<Report> {
  const { report } = snapshot;
  console.log(options.json ? asciiJson(reportJson(report, remedies)) : reportText(snapshot, remedies));
  for (const line of noticeLines(report)) console.error(line);
  const failed = snapshot.inputs?.whole ? [] : failedHosts(snapshot);
  if (failed.length > 0 && failed.length < report.origins.length && !report.comparison)
    console.error(
      `To retry the failed hosts, give only these: ${oneLine(failed.map((one) => `--host ${one}`).join(' '))}`,
    );
  process.exitCode = exitCodeOf(report, options.failOn, since);

  // A save that fails does not stop the run from being kept.
  const steps = [() => save(snapshot, options, wasCancelled), () => options.keep && operations.keepRun(snapshot)];
  for (const step of steps) {
    try {
      await step();
    } catch (error) {
      if (!(error instanceof FileError || error instanceof UsageError)) throw error;
      console.error(`error: ${oneLine(error.message)}`);
      process.exitCode ||= exitCodes.unread;
    }
  }
  return report;
}
