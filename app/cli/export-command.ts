import { Command } from 'commander';
import { FileError, UsageError } from '../core/errors';
import { formatPhrase } from '../core/report/format';
import { oneLine } from '../core/sharing/inert';
import { operations } from '../engine/operations';
import { checkDestination, isSameFile } from '../engine/saving/destination';
import { forceOption, repeated } from './options';

interface ExportOptions {
  out: string;
  redact?: true;
  keepText?: true;
  force?: true;
  key?: string;
  title?: string;
  notes?: string;
  section?: string[];
  problemsOnly?: true;
  withTables?: true;
}

async function exportFile(path: string, { out, key, section, withTables, ...options }: ExportOptions): Promise<void> {
  if ((key || options.keepText) && !options.redact) throw new UsageError('--key and --keep-text go with --redact.');
  if (key && (await isSameFile(key, out)))
    throw new UsageError('Give each file a name of its own, or one would replace another.');
  // An export whose key cannot be written is not begun.
  if (key) await checkDestination({ path: key, force: options.force ?? false, inputs: [path] }, 'key');
  const snapshot = await operations.run({ inputs: { all: { paths: [path] } }, keepTables: withTables ?? false });
  const [error] = snapshot.report.errors;
  if (error && snapshot.gathered.every(({ failure }) => failure))
    throw new FileError(`${error.origin}: ${formatPhrase(error.message)}`);

  const choice = { ...options, snapshot, sections: section };
  console.error(`Wrote ${oneLine(await operations.exportSnapshot({ ...choice, path: out, withTables }))}`);
  if (key)
    console.error(`Wrote ${oneLine(await operations.saveKey({ ...choice, path: key }))}. Do not share this key.`);
}

export function exportCommand(): Command {
  return new Command('export')
    .description('write a snapshot as a file to share')
    .argument('<snapshot>')
    .requiredOption('--out <file>', 'by its extension: .html .pdf .csv .xlsx .md .json .jbench')
    .addOption(forceOption())
    .option('--redact', 'give names pseudonyms, and drop free text')
    .option('--keep-text', 'with --redact, keep free text and replace only the names found in it')
    .option('--key <file>', 'with --redact, write the pseudonyms’ key as CSV')
    .option('--title <text>', 'a title')
    .option('--notes <text>', 'notes, in place of the snapshot’s')
    .option('--section <diagnostic>', 'only this section. Repeat it for more', repeated)
    .option('--problems-only', 'leave out the checks that passed')
    .option('--with-tables', 'in a .jbench, keep the events')
    .action(exportFile);
}
