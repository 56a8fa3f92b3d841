// Splits a CBS log into entries. Nearly all of one is routine, and is only counted.
import { StringDecoder } from 'node:string_decoder';
import { rangesOf } from '../../core/collections';
import type { InputFile } from '../../core/sources/input-file';

export interface Entry {
  line: number;
  time: string;
  level: string;
  component: string;
  text: string;
}

export const entryStart = /^"?(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d), ?(Info|Warning|Error) +(?:([A-Z]{3,6}) +)?/i;
const longestEntry = 4000;

/** V8 makes a longer string in fresh pages of memory, which takes longer than reading it. */
const blockBytes = 88 * 1024;

/** Ten times as fast as the pattern that replaces them. */
function hasBareReturn(text: string): boolean {
  let at = text.indexOf('\r');
  while (at !== -1 && text[at + 1] === '\n') at = text.indexOf('\r', at + 1);
  return at !== -1;
}

/** The entries that match one of these patterns, and this many on each side of them. */
interface Wanted {
  words: string[];
  reach: number;
}

/** Gives the wanted entries, the first and the last, and some others. Resolves with the number of lines. */
export async function readEntries(
  file: InputFile,
  { words, reach }: Wanted,
  onEntry: (entry: Entry) => void,
): Promise<number> {
  const notable = new RegExp(words.join('|'), 'i');
  let [rest, line, sinceNotable] = ['', 0, 0];
  let entry = null as Entry | null;

  /** An entry can go on over undated lines. */
  function take(text: string): void {
    line++;
    const [start, time = '', level = '', component = ''] = entryStart.exec(text) ?? [];
    if (start || text.startsWith('(p)')) {
      if (entry) onEntry(entry);
      entry = { line, time, level, component: component.toUpperCase(), text: text.slice(start?.length).trim() };
      sinceNotable++;
    } else if (entry && entry.text.length < longestEntry) entry.text = `${entry.text} ${text.trim()}`.trim();
  }

  /** Takes only the last entries of these routine lines. */
  function takeEnd(lines: string[]): void {
    let from = lines.length;
    for (let left = reach + 1; left > 0 && from > 0; ) if (entryStart.test(lines[--from] as string)) left--;
    line += from;
    lines.slice(from).forEach(take);
  }

  function takeLines(block: string): void {
    // An excerpt that was copied from a web page has no-break spaces.
    const text = rest + block.replaceAll('\u00a0', ' ');
    const isRoutine = !notable.test(text);
    const lines = (hasBareReturn(text) ? text.replace(/\r(?!\n|$)/g, '\n') : text).split('\n');
    rest = (lines.pop() ?? '').slice(0, longestEntry);
    const routine: string[] = [];
    for (const one of lines) {
      const isNotable = !isRoutine && notable.test(one);
      if (isNotable || sinceNotable <= reach + 2) {
        takeEnd(routine.splice(0));
        take(one);
        if (isNotable) sinceNotable = 0;
      } else routine.push(one);
    }
    takeEnd(routine);
  }

  // It is nearly three times as fast as a streaming TextDecoder.
  const decoder = new StringDecoder();
  for await (const piece of file.pieces())
    for (const [from, until] of rangesOf(piece.length, blockBytes))
      takeLines(decoder.write(piece.subarray(from, until)));
  if (rest) take(rest);
  if (entry) onEntry(entry);
  return line;
}
