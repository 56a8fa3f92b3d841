import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { labFolder } from '../lab/tools.mjs';
import { busyHost, writeBusyCsv } from '../traces/busy-host.mjs';
import { writePml } from '../traces/write-pml.mjs';
import { announce, root } from '../workspace.mjs';

export const million = 1_000_000;

/**
 * Generates a trace once, and keeps it with the lab. A PML comes in parts of a million events, with stacks.
 * @param {'pml' | 'csv'} format
 * @param {number} millions
 */
export function traceFile(format, millions) {
  const folder = join(labFolder, 'traces', `${millions}-${format}`);
  if (!existsSync(folder)) {
    announce(`Generating ${millions} million events in ${folder}.`);
    const draft = `${folder}.draft`;
    rmSync(draft, { recursive: true, force: true });
    mkdirSync(draft, { recursive: true });
    if (format === 'csv') writeBusyCsv(join(draft, 'trace.csv'), millions * million);
    for (let part = 0; format === 'pml' && part < millions; part++)
      writePml(join(draft, `trace${part > 0 ? `-${part}` : ''}.pml`), busyHost(part * million, million), {
        stackDepth: 24,
      });
    renameSync(draft, folder);
  }
  return join(folder, `trace.${format}`);
}

/** A real trace's events over and over, with a new index. Null without the corpus. */
export function realTraceFile() {
  const original = resolve(
    root,
    process.env.JUMPBENCH_CORPUS ?? '../shared/corpus',
    'procmon',
    'win7-x86-mixed.pml.gz',
  );
  if (!existsSync(original)) return null;
  const bytes = gunzipSync(readFileSync(original));
  const offsetAt = (/** @type {number} */ at) => Number(bytes.readBigUInt64LE(at));
  const [events, index] = [
    bytes.subarray(offsetAt(0x240), offsetAt(0x248)),
    bytes.subarray(offsetAt(0x248), offsetAt(0x250)),
  ];
  const [header, tables] = [bytes.subarray(0, offsetAt(0x240)), bytes.subarray(offsetAt(0x250))];
  const repeats = Math.ceil(million / bytes.readUInt32LE(0x234));
  const count = repeats * bytes.readUInt32LE(0x234);

  const indexes = Array.from({ length: repeats }, (_, i) => {
    const own = Buffer.from(index);
    for (let at = 0; at < own.length; at += 5) own.writeUInt32LE(own.readUInt32LE(at) + i * events.length, at);
    return own;
  });
  header.writeUInt32LE(count, 0x234);
  for (const at of [0x248, 0x250, 0x258, 0x260, 0x3a0])
    header.writeBigUInt64LE(
      BigInt(offsetAt(at) + (repeats - 1) * (events.length + (at > 0x248 ? index.length : 0))),
      at,
    );
  const path = join(labFolder, 'traces', 'real.pml');
  mkdirSync(join(labFolder, 'traces'), { recursive: true });
  writeFileSync(path, Buffer.concat([header, ...new Array(repeats).fill(events), ...indexes, tables]));
  return { path, count };
}
