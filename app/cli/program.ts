import { Command } from 'commander';
import { version } from '../../package.json';
import { operations } from '../engine/operations';
import { planCommand, verifyCommand } from './disk-commands';
import { exportCommand } from './export-command';
import { historyCommand } from './history-command';
import { listCommand } from './list-command';
import { openCommand } from './open-command';
import { forceOption, parameterOption, type ReportOptions, withReportOptions } from './options';
import { probeCommand } from './probe-command';
import { queryCommand } from './query-command';
import { runAndPrint } from './run-and-print';
import { selftestCommand } from './selftest-command';
import { morningCommand, siteCommand } from './site-commands';

function analyzeCommand(): Command {
  return withReportOptions(new Command('analyze'))
    .description('analyze files, folders or snapshots together')
    .argument('<path...>')
    .action(async (paths: string[], options: ReportOptions) => {
      await runAndPrint({ inputs: { all: { paths } } }, options);
    });
}

function compareCommand(): Command {
  const command = new Command('compare')
    .description('compare two sets of files, folders or snapshots')
    .requiredOption('--baseline <path...>', 'the reference, such as a healthy host or the old image')
    .requiredOption('--candidate <path...>', 'what to compare with it');
  return withReportOptions(command).action(
    async (options: ReportOptions & Record<'baseline' | 'candidate', string[]>) => {
      await runAndPrint(
        { inputs: { baseline: { paths: options.baseline }, candidate: { paths: options.candidate } } },
        options,
      );
    },
  );
}

function collectorCommand(): Command {
  return new Command('collector')
    .description('write one script that runs probes on a host that remoting cannot reach')
    .argument('<probe...>')
    .requiredOption('--out <file>', 'the .ps1 file to write')
    .addOption(forceOption())
    .addOption(parameterOption())
    .option('--yes', 'consent to probes that write or send load')
    .action(
      async (
        probes: string[],
        { out, force, param, yes }: Pick<ReportOptions, 'param' | 'force'> & { out: string; yes?: true },
      ) => {
        await operations.saveCollector({ path: out, force, probes, parameters: param, consent: yes });
        console.error(`Wrote ${out}. Run it on the host, then pass the file that it writes to "jumpbench analyze".`);
      },
    );
}

export function createProgram(): Command {
  const program = new Command('jumpbench')
    .description('Finds what is wrong with a Citrix host, and why one is slower than another.')
    .version(version)
    .exitOverride();
  const commands = [
    listCommand,
    morningCommand,
    siteCommand,
    probeCommand,
    analyzeCommand,
    compareCommand,
    exportCommand,
    historyCommand,
    queryCommand,
    verifyCommand,
    planCommand,
    collectorCommand,
    selftestCommand,
    openCommand,
  ];
  for (const command of commands) program.addCommand(command().exitOverride());
  return program;
}
