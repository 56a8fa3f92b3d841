import { type Command, InvalidArgumentError, Option } from 'commander';
import { peekStored } from '../engine/data-folder/store';
import { operations } from '../engine/operations';
import {
  defaultParallel,
  defaultTimeoutS,
  mostParallel,
  parallelSchema,
  type RunRequest,
  timeoutSchema,
  winrmSettingsSchema,
} from '../engine/requests';
import { type FailLevel, failLevels } from './exit-codes';

export interface FileOptions {
  json?: true;
  encoding?: string;
  process?: string;
  timezone?: string;
  dateOrder?: 'dmy' | 'mdy';
  mapping?: string;
}

export interface ReportOptions extends FileOptions {
  save?: string;
  withTables?: true;
  force?: true;
  keep?: true;
  failOn?: FailLevel;
  since?: string;
  splitAt?: string;
  from?: string;
  until?: string;
  hours?: [number, number];
  weekdays?: true;
  threshold?: Record<string, number>;
  param?: Record<string, string>;
}

export interface ConnectionOptions {
  timeout: number;
  parallel: number;
  user?: string;
  passwordStdin?: true;
  passwordEnv?: string[];
  https?: true;
  port?: number;
  auth: 'kerberos' | 'negotiate';
}

/** Lets an option be given again and again. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function assignment<Value>(parse: (text: string) => Value) {
  return (text: string, earlier: Record<string, Value> = {}): Record<string, Value> => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (name === undefined || value === undefined) throw new InvalidArgumentError('Write it as name=value.');
    return { ...earlier, [name]: parse(value) };
  };
}

function numberWhere(isValid: (value: number) => boolean, expectation: string) {
  return (text: string): number => {
    if (text.trim() === '' || !isValid(Number(text))) throw new InvalidArgumentError(`It must be ${expectation}.`);
    return Number(text);
  };
}

export const parameterOption = (): Option =>
  new Option('--param <name=value>', 'set a source’s parameter').argParser(assignment(String));

export const forceOption = (): Option => new Option('--force', 'replace a file that Jumpbench did not write');

export function withFileOptions(command: Command): Command {
  return command
    .option('--json', 'print the result as JSON')
    .option('--process <name|pid>', 'read only this process’s trace events')
    .option('--encoding <name>', 'the encoding of text files, if it is not UTF-8, UTF-16 or Western ANSI')
    .option('--mapping <file>', 'the roles of a table’s columns, as JSON')
    .option('--timezone <zone>', 'the zone of times that name none, such as UTC, Europe/Berlin or +02:00')
    .addOption(new Option('--date-order <order>', 'how to read a date such as 03/04/2026').choices(['dmy', 'mdy']));
}

/** A mapping that is named comes before those that the window remembers. */
export async function fileSettings({
  encoding,
  process,
  timezone,
  dateOrder,
  mapping,
}: FileOptions): Promise<Partial<RunRequest>> {
  const named = mapping === undefined ? [] : [await operations.readMapping(mapping)];
  return { encoding, process, timeZone: timezone, dateOrder, mappings: [...named, ...(await peekStored('mappings'))] };
}

function hoursOf(text: string): [number, number] {
  const [from = -1, to = -1] = /^(\d\d?)-(\d\d?)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (from < 0 || from > 24 || to > 24 || from === to) throw new InvalidArgumentError('Write it as 8-16.');
  return [from, to];
}

export function withOutcomeOptions(command: Command): Command {
  return command
    .option('--save <file>', 'save a snapshot (.jbench)')
    .addOption(forceOption())
    .addOption(new Option('--fail-on <level>', 'exit with 3 on a result this bad or worse').choices(failLevels))
    .option(
      '--threshold <name=value>',
      'set a diagnostic’s threshold',
      assignment(numberWhere(Number.isFinite, 'a number')),
    )
    .addOption(parameterOption());
}

export function withReportOptions(command: Command): Command {
  return withOutcomeOptions(withFileOptions(command))
    .option('--with-tables', 'with --save, keep the events in it')
    .option('--keep', 'keep the run in the history')
    .option('--since <snapshot>', 'with --fail-on, count only problems that this snapshot lacks')
    .option('--split-at <time>', 'compare what came before this time with what came after')
    .option('--from <time>', 'take the figures of counters and logons from this time on')
    .option('--until <time>', 'and up to this one')
    .option('--hours <from-to>', 'and only in these hours of the day, such as 8-16', hoursOf)
    .option('--weekdays', 'and only from Monday to Friday');
}

export function withConnectionOptions(command: Command): Command {
  const seconds = numberWhere(
    (value) => timeoutSchema.safeParse(value).success,
    'a number of seconds above 0, and a day at most',
  );
  const hostCount = numberWhere(
    (value) => parallelSchema.safeParse(value).success,
    `a whole number from 1 to ${mostParallel}`,
  );
  const port = numberWhere(
    (value) => winrmSettingsSchema.shape.port.safeParse(value).success,
    'a port from 1 to 65535',
  );
  return command
    .option('--timeout <seconds>', 'the time limit for each host', seconds, defaultTimeoutS)
    .option('--parallel <hosts>', 'the most hosts to probe at once', hostCount, defaultParallel)
    .option('--user <name>', 'WinRM: sign in as this user, and ask for the password')
    .option('--password-stdin', 'read the password from standard input, a line for each account')
    .option(
      '--password-env <variable>',
      'read the password from this environment variable. Repeat it for each account',
      repeated,
    )
    .option('--https', 'WinRM: connect by HTTPS')
    .option('--port <number>', 'WinRM: the port, if it is not 5985 or 5986', port)
    .addOption(
      new Option('--auth <method>', 'WinRM: how to authenticate')
        .choices(['kerberos', 'negotiate'])
        .default('kerberos'),
    );
}
