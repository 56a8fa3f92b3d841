// What SFC and DISM found when they last checked the system's files and its component store.

import type { Entry } from './entries';
import type { CbsFacts } from './facts';

const mostNamed = 50;

/** Every entry of a scan holds one of these. */
export const scanWords = ['\\[SR]', '\\(p\\)', 'Checking', 'Summary', 'Operation', 'Total'];

/** Windows 10 writes [l:10]'widget.dll', and Windows 7 [l:20{10}]"widget.dll". */
const unrepairedFile = /Cannot repair member file (?:\[[^\]]*\])?['"]([^'"]+)/i;
const unprojectedFile = /Could not reproject corrupted file .*[\\'"]([^\\'";]+)['"]?;/i;

export function createScanReader(onSoundStore: () => void): {
  add(entry: Entry): void;
  finish(): Pick<CbsFacts, 'corrupt' | 'sfc'>;
} {
  let corrupt: CbsFacts['corrupt'] = { count: 0, first: [] };
  let sfc = null as NonNullable<CbsFacts['sfc']> | null;
  let [result, detectedCount] = ['', 0];
  let earlier: string[] = [];

  function addToSfc({ time, text }: Entry): void {
    if (!sfc || (sfc.isFinished && /\[SR\] Verifying/i.test(text))) {
      earlier = sfc?.unrepaired ?? [];
      sfc = { time, isFinished: false, unrepaired: [], isStoreRepaired: false };
    }
    const file = (unrepairedFile.exec(text) ?? unprojectedFile.exec(text))?.[1];
    if (file && !sfc.unrepaired.includes(file) && sfc.unrepaired.length < 10 * mostNamed) sfc.unrepaired.push(file);
    if (/\[SR\] Repair complete/i.test(text)) Object.assign(sfc, { time, isFinished: true });
  }

  function addToStoreScan(text: string): void {
    if (/^Checking System Update Readiness/i.test(text)) corrupt = { count: 0, first: [] };
    if (text.startsWith('(p)') && !/\(Fixed\)/i.test(text)) {
      const item = text
        .replace(/^\(p\)|\([a-z]\)| (Repair failed|Summary):.*/g, '')
        .replace(/\s+/g, ' ')
        .trim();
      corrupt = { count: corrupt.count + 1, first: [...corrupt.first, item].slice(0, mostNamed) };
    }
    result = /Operation result: (\w+)/i.exec(text)?.[1] ?? result;
    const [detected, repaired] = ['Detected', 'Repaired'].map(
      (word) => new RegExp(`Total ${word} Corruption:\\s*(\\d+)`, 'i').exec(text)?.[1],
    );
    if (!detected && !repaired) return;
    detectedCount = Number(detected ?? detectedCount);
    const leftCount = Math.max(0, detectedCount - Number(repaired ?? 0));
    corrupt = { count: leftCount, first: leftCount > 0 ? corrupt.first : [] };
    if (leftCount > 0 || Number(result) !== 0) return;
    onSoundStore();
    if (sfc) sfc.isStoreRepaired = true;
  }

  return {
    add(entry) {
      if (entry.text.includes('[SR]')) addToSfc(entry);
      else if (/^(\(p\)|Checking System|Summary|Operation|Total )/.test(entry.text)) addToStoreScan(entry.text);
    },
    // A run that did not finish clears nothing that the one before it found.
    finish: () => ({
      corrupt,
      sfc: sfc && !sfc.isFinished ? { ...sfc, unrepaired: [...new Set([...earlier, ...sfc.unrepaired])] } : sfc,
    }),
  };
}
