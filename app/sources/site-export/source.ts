import { say } from '../../core/report/phrase';
import type { InputFile } from '../../core/sources/input-file';
import { defineReader } from '../../core/sources/reader';
import type { Site } from '../site/facts';
import { nothingKnown, siteFacts } from '../site/facts';
import type { Export } from './layouts';
import { isExport, readExport } from './layouts';
import { isMachine, machineIn, sessionIn, withGroupsAlike } from './rows';

/** The SDK stops there unless it is told otherwise. */
const defaultLimit = 250;

const momentOf = (utcMs: number): string | null =>
  Number.isNaN(new Date(utcMs).getTime()) ? null : new Date(utcMs).toISOString();

function factsOf({ listing, rows }: Export, { modified }: InputFile): Partial<Site> {
  if (listing === 'machines')
    return {
      machines: withGroupsAlike(rows.map(({ cell, utcMs }) => machineIn(cell, momentOf(utcMs))).filter(isMachine)),
    };
  const newestMs = rows.reduce((most, { utcMs }) => Math.max(most, utcMs || most), -Infinity);
  return {
    sessions: rows.map(({ cell, utcMs }) => sessionIn(cell, momentOf(utcMs))),
    earliest: momentOf(newestMs),
    latest: momentOf(Date.parse(modified)),
  };
}

export default defineReader({
  id: 'site-export',
  title: 'Machines or sessions of a site',
  description: 'Get-BrokerMachine or Get-BrokerSession, saved as CSV or JSON.',
  facts: siteFacts,
  knownBy: 'layout',
  takes: 'side',
  recognises: isExport,

  async read(files, context) {
    const found: { file: InputFile; listing: string; facts: Partial<Site> }[] = [];
    await context.each(files, async (file) => {
      const given = await readExport(file, context);
      found.push({ file, listing: given.listing, facts: factsOf(given, file) });
      const limited = say`It has exactly 250 rows, which is where Citrix’s lists stop. Export it again with -MaxRecordCount 1000000.`;
      return given.rows.length === defaultLimit ? [...given.caveats, limited] : given.caveats;
    });
    // Two lists of one kind are of two sites, or of two days.
    const isOneSite = new Set(found.map(({ listing }) => listing)).size === found.length;
    return (isOneSite ? [found] : found.map((one) => [one]))
      .filter(({ length }) => length > 0)
      .map((own) => ({
        batches: [Object.assign({ ...nothingKnown }, ...own.map(({ facts }) => facts))],
        from: own.map(({ file }) => file),
      }));
  },
});
