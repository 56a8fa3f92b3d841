import { cliPath, reportMemory, timeProcess } from './race.mjs';
import { traceFile } from './trace-files.mjs';

/** One turn each. Three threads are the most that any machine gets. */
export default async function largeTraces() {
  for (const [format, millions, threads] of /** @type {const} */ ([
    ['pml', 10, ''],
    ['pml', 10, '3'],
    ['csv', 10, ''],
    ['pml', 50, ''],
  ])) {
    process.env.JUMPBENCH_THREADS = threads;
    let peakMb = '';
    const seconds = timeProcess(
      process.execPath,
      [...reportMemory, cliPath, 'analyze', traceFile(format, millions)],
      (output) => {
        peakMb = String(/Peak MB (\d+)/.exec(output)?.[1]);
        return output.startsWith(`${millions},000,000 calls took`);
      },
    );
    console.log(
      `${millions} million events, ${format}, ${threads || 'default'} threads: ${seconds.toFixed(1)} s, ${peakMb} MB`,
    );
  }
}
