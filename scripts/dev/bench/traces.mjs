import { peerPython } from './peers.mjs';
import { cliPath, race, timeProcess } from './race.mjs';
import { million, realTraceFile, traceFile } from './trace-files.mjs';

const procmonReader = `
import sys
from procmon_reader import ProcmonReader
reader = ProcmonReader(sys.argv[1])
reader.apply_filters(filters=[], select_fields=['timestamp', 'process_name', 'pid', 'tid', 'operation', 'path', 'result', 'duration', 'details'])
print(sum(1 for event in reader if 'detail' in event))`;

const polars = `
import sys, polars
events = polars.read_csv(sys.argv[1], columns=['Time of Day', 'Process Name', 'PID', 'TID', 'Operation', 'Path', 'Result', 'Duration', 'Detail'])
print(events.group_by('Process Name', 'Operation').agg(polars.col('Duration').sum(), polars.len())['len'].sum())`;

export default async function traces() {
  const python = peerPython();
  /** @type {(path: string, count: number) => () => number} */
  const analyse = (path, count) => () =>
    timeProcess(process.execPath, [cliPath, 'analyze', path, '--json'], (output) => {
      /** @type {{ id: string, value: number }[]} */
      const readings = JSON.parse(output).readings;
      return readings.reduce((sum, { id, value }) => sum + (id === 'trace.events' ? value : 0), 0) === count;
    });
  /** @type {(script: string, path: string, count: number) => () => number} */
  const peer = (script, path, count) => () =>
    timeProcess(python, ['-c', script, path], (output) => Number(output) === count);

  const real = realTraceFile();
  if (real)
    await race(`${real.count} real events, PML`, {
      Jumpbench: analyse(real.path, real.count),
      'procmon-reader': peer(procmonReader, real.path, real.count),
    });
  const [pml, csv] = [traceFile('pml', 1), traceFile('csv', 1)];
  await race('A million events, PML', {
    Jumpbench: analyse(pml, million),
    'procmon-reader': peer(procmonReader, pml, million),
  });
  await race('A million events, CSV', { Jumpbench: analyse(csv, million), polars: peer(polars, csv, million) });
}
