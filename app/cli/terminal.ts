import stringWidth from 'string-width';
import { formatPhrase } from '../core/report/format';
import type { Phrase } from '../core/report/value';
import { oneLine } from '../core/sharing/inert';
import { sum } from '../core/statistics/summary';

export const plain = (phrase: Phrase): string => oneLine(formatPhrase(phrase));

const codes = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };

export function styled(style: keyof typeof codes, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? `\x1b[${codes[style]}m${text}\x1b[0m` : text;
}

const widestPaddedCell = 48;

/** Indented, aligned columns. After a very long cell, its row goes on in the next line, under the next column. */
export function columns(rows: string[][]): string[] {
  const widthOf = (cell = ''): number => stringWidth(cell);
  const widths = (rows[0] ?? []).map((_, i) =>
    Math.max(0, ...rows.map((row) => widthOf(row[i])).filter((width) => width <= widestPaddedCell)),
  );
  function pad(cell: string, i: number): string {
    const spare = (widths[i] ?? 0) - widthOf(cell);
    return spare >= 0 ? cell + ' '.repeat(spare) : `${cell}\n${' '.repeat(sum(widths.slice(0, i + 1)) + 2 * (i + 1))}`;
  }
  return rows.flatMap((row) => `  ${row.map(pad).join('  ')}`.trimEnd().split('\n'));
}

export function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', styled('bold', title), ...lines] : [];
}
