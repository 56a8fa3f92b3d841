import { Command } from 'commander';
import { isUrl } from '../core/evidence/host-address';
import { oneLine } from '../core/sharing/inert';
import { findPowerShell } from '../engine/powershell/executable';
import { cancelOnInterrupt, connectionOf } from './connection';
import { exitCodes } from './exit-codes';
import { type ConnectionOptions, parameterOption, withConnectionOptions } from './options';
import { selftest } from './selftest';
import { styled } from './terminal';

export function selftestCommand(): Command {
  const command = new Command('selftest')
    .description('check that every probe works here, or on one host; runs each benchmark once')
    .option('--host <host>', 'the host to check, or the https:// address of the REST API', 'local')
    .addOption(parameterOption());
  return withConnectionOptions(command).action(
    async (options: ConnectionOptions & { host: string; param?: Record<string, string> }) => {
      const { host, user, param } = options;
      const parameters: Record<string, string> = { ...(isUrl(host) && user && { account: user }), ...param };
      const target = {
        host,
        parameters,
        ...(await connectionOf(options, parameters.account ? [parameters.account] : [])),
      };
      console.log(`PowerShell: ${findPowerShell() ?? 'not found'}`);
      const tally = { passed: 0, failed: 0 };
      for await (const { name, passed, detail } of selftest(target, cancelOnInterrupt())) {
        tally[passed ? 'passed' : 'failed']++;
        console.log(`${passed ? styled('green', 'pass') : styled('red', 'FAIL')}  ${name}: ${oneLine(detail)}`);
      }
      console.log(`${tally.passed} passed, ${tally.failed} failed`);
      process.exitCode = tally.failed > 0 ? exitCodes.unread : exitCodes.ok;
    },
  );
}
