import { once } from 'node:events';
import { Command } from 'commander';
import type { Report } from '../core/report/report';
import { noticesJson } from '../core/report-views/report-json';
import { asciiJson, oneLine } from '../core/sharing/inert';
import { tablesOf } from '../core/snapshot/snapshot';
import { operations } from '../engine/operations';
import { cancelOnInterrupt } from './connection';
import { exitCodes } from './exit-codes';
import { type FileOptions, fileSettings, withFileOptions } from './options';
import { noticeLines } from './report-text';
import { progressPrinter } from './run-and-print';
import { columns, styled } from './terminal';

/** Turns each batch of rows into text as it comes, so that a large result is never held whole. */
interface Printer {
  batch(rows: unknown[][], names: string[]): string;
  end(report: Report): string;
}

function jsonPrinter(): Printer {
  let printed: number | null = null;
  return {
    batch(rows, names) {
      const opening = printed === null ? '{\n  "rows": [' : '';
      const before = printed ?? 0;
      printed = before + rows.length;
      const objects = rows.map((row) => asciiJson(Object.fromEntries(names.map((name, i) => [name, row[i]])), 0));
      return opening + objects.map((object, i) => `${before + i > 0 ? ',' : ''}\n    ${object}`).join('');
    },
    end: (report) => `\n  ],${asciiJson(noticesJson(report)).slice(1)}\n`,
  };
}

function textPrinter(): Printer {
  let rowCount = 0;
  const cell = (value: unknown): string => oneLine(typeof value === 'string' ? value : JSON.stringify(value));
  return {
    batch(rows, names) {
      if (rows.length === 0) return '';
      const lines = columns([names.map((name) => styled('dim', oneLine(name))), ...rows.map((row) => row.map(cell))]);
      rowCount += rows.length;
      return `${lines.slice(rowCount > rows.length ? 1 : 0).join('\n')}\n`;
    },
    end: () => (rowCount === 0 ? 'No rows.\n' : ''),
  };
}

/** Resolves with false if the reader has gone, as `head` does. */
async function print(text: string): Promise<boolean> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain').catch(() => {});
  return process.stdout.writable;
}

async function query(paths: string[], { sql, json, ...options }: FileOptions & { sql: string }): Promise<void> {
  const signal = cancelOnInterrupt();
  const snapshot = await operations.run(
    { inputs: { all: { paths } }, ...(await fileSettings(options)) },
    { signal, onProgress: progressPrinter() },
  );
  const { report } = snapshot;
  const loaded = await operations.keepTables(tablesOf(snapshot).map(({ id }) => id));
  const tables = tablesOf(snapshot).filter(({ id }) => loaded.includes(id));
  for (const { origin, failure } of snapshot.gathered) {
    if (failure || tables.some(({ origins }) => origins.includes(origin.name))) continue;
    report.warnings.push({
      origin: origin.name,
      message: ['It has no events to query. A snapshot keeps summaries, and not the events behind them.'],
    });
  }
  for (const line of noticeLines(report)) console.error(line);

  const printer = json ? jsonPrinter() : textPrinter();
  const { streamSql } = await import('../engine/tables/sql');
  await streamSql(tables, sql, signal, (rows, names) => print(printer.batch(rows, names)));
  await print(printer.end(report));
  process.exitCode = report.errors.length > 0 ? exitCodes.unread : exitCodes.ok;
}

export function queryCommand(): Command {
  return withFileOptions(new Command('query'))
    .description('run SQL over the events in files; "jumpbench list" gives the tables')
    .argument('<path...>')
    .requiredOption('--sql <select>', 'one SELECT statement, in DuckDB’s dialect')
    .action(query);
}
