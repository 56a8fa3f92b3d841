import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { InputFile } from '../../core/sources/input-file';
import { readEntries } from './entries';
import { exampleFailure, examplePackage } from './example';
import { createFailureFinder, failureWords, reach } from './failures';
import { createScanReader, scanWords } from './scans';

const info = (text: string, component = 'CBS'): string => `2026-03-02 09:00:00, Info   ${component}    ${text}\r\n`;
const stretch = fc.oneof(
  fc.nat(80).map((count) => info('Appl: a file is missing').repeat(count)),
  fc.constantFrom(
    exampleFailure(1, '0x800f0831', 'CBS_E_STORE_CORRUPTION', 'a manifest is missing'),
    '2026-03-02 09:00:01, Error  CBS    Failed [HRESULT = 0x80070bc9]\r\n',
    '   and a line that goes on\r\n'.repeat(40),
    info('Failed to open [HRESULT = 0x80070bc9]'),
    info('Exec: Processing started'),
    info('Startup: Processing complete [HRESULT = 0x00000000]'),
    info(`Package change completion for package: ${examplePackage(1)}, current: Installed, status: 0x0`),
    info("[SR] Cannot repair member file [l:5]'a.dll'", 'CSI'),
    info('Checking System Update Readiness.\r\n(p) CSI Payload Corrupt a.dll'),
    info('Total Detected Corruption: 2'),
    info('DISM.EXE: Executing command line: dism /online', 'DISM'),
    info('DISM.EXE: <----- Ending Dism.exe session ----->', 'DISM'),
  ),
);

async function factsOf(text: string, pieceBytes: number, words: string[]) {
  const bytes = Buffer.from(text);
  async function* pieces() {
    for (let at = 0; at < bytes.length; at += pieceBytes) yield bytes.subarray(at, at + pieceBytes);
  }
  const finder = createFailureFinder();
  const scans = createScanReader(finder.noteSoundStore);
  const lineCount = await readEntries({ pieces } as unknown as InputFile, { words, reach }, (entry) => {
    finder.add(entry);
    scans.add(entry);
  });
  return { lineCount, ...finder.finish(), ...scans.finish() };
}

test('passing over a log’s routine changes none of its facts', async () => {
  const property = fc.asyncProperty(
    fc.array(stretch, { maxLength: 30, size: 'max' }),
    fc.integer({ min: 500, max: 50_000 }),
    async (parts, size) => {
      const text = parts.join('');
      expect(await factsOf(text, size, [...failureWords, ...scanWords])).toEqual(await factsOf(text, size, ['']));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
