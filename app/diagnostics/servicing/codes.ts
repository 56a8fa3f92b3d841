// After Microsoft's "Windows Update common errors and mitigation", and for COMPONENTS after Trentent Tye's cases.

import type { Remedy } from '../../core/report/remedy';
import type { ServicingFailure } from '../../sources/cbs-log/facts';
import { remedies } from './remedies';

const { components, store, retry, blocked, space, unclear, service, server } = remedies;

/** What each code means, whatever caused it. */
export const codes: Record<string, [meaning: string, remedy: Remedy]> = {
  '0x80070308': ['A step of the transaction came out of sequence.', unclear],
  '0x800736b3': ['An assembly that the update refers to is not installed.', store],
  '0x80070057': ['A parameter was not valid, which does not say which, or why.', unclear],
  '0x80004005': ['The error is unspecified.', unclear],
  '0x8000ffff': ['Something failed in a way that servicing did not expect.', unclear],
  '0x80070643': ['An installer failed. For a recovery update, its partition is often too small.', unclear],
  '0x800f0805': ['The package is not valid, or not known here.', unclear],
  '0x800f081e': ['The package does not apply to this Windows.', unclear],
  '0x80240017': ['The update does not apply to this Windows.', unclear],
  '0x800f0906': ['The source files could not be downloaded.', store],
  '0x800f0907': ['Policy forbids downloading the source files.', store],
  '0x800f0954': ['The source files were requested from the update server, which does not have them.', store],
  '0x800f0988': ['A patch’s delta is not valid.', store],
  '0x8007000e': ['Memory ran out.', retry],
  '0x800705b4': ['An operation timed out.', retry],
  '0x80240016': ['Another installation is under way, or a restart is due.', retry],
  '0x80244010': ['The scan took too many round trips. Each further try gets further.', retry],
  '0x80070422': ['A service that the update needs is disabled.', service],
  '0x80072ee2': ['The update server did not answer in time.', server],
  '0x80072ee7': ['The update server’s name does not resolve.', server],
  '0x80072efd': ['The update server could not be reached.', server],
  '0x80072efe': ['The connection to the update server was cut.', server],
  '0x80072f8f': ['The secure connection failed. Check the clock and TLS.', server],
  '0x8024401c': ['The update server timed the request out.', server],
  '0x8024402c': ['The name of the update server or of the proxy does not resolve.', server],
  '0x80244017': ['The update server refused the client, with HTTP 401.', server],
  '0x80244019': ['The update server lacks the file, with HTTP 404.', server],
  '0x80244022': ['The update server is not available, with HTTP 503.', server],
  '0x8024400e': ['The update server gave up on the request. After a repair it only needs a few more tries.', retry],
  '0x800f081f': ['The source of a package or a file was not found.', store],
  '0x800f0831': ['The manifest of an earlier update is missing from the store.', store],
  '0x80073701': ['An assembly that the update builds on is missing from the store.', store],
  '0x80073712': ['The component store is corrupt.', store],
  '0x8007371b': ['A part of the transaction is missing from the store.', store],
  '0x800f0825': ['A component is partly installed, and cannot be removed.', store],
  '0x800f0982': ['No component matches one that the update patches.', store],
  '0x800f0984': ['A component is there, and the file that the update patches is not.', store],
  '0x800f0986': ['A patch could not be applied to its file.', store],
  '0x80070490': ['A driver’s or a package’s record was not found.', store],
  '0x8007000d': ['A file or a record of the store holds data that is not valid.', store],
  '0x80070570': ['A file or a folder is corrupt. Check the disk too.', store],
  '0x80070002': ['A file that servicing needs was not found.', store],
  '0x80070003': ['A path that servicing needs was not found.', store],
  '0x800f0821': ['Servicing ran out of time. More processors and memory help.', retry],
  '0x800f0920': ['Servicing stopped because it seemed to hang. More processors and memory help.', retry],
  '0x800f0823': ['The update needs a newer servicing stack.', retry],
  '0x800f082f': ['An earlier operation is still pending.', retry],
  '0x80070bc9': ['An earlier change waits for a restart.', retry],
  '0x800f0922': ['One of the update’s installers failed, and it was rolled back.', blocked],
  '0x80070005': ['Access to a file or a key was denied.', blocked],
  '0x80070020': ['Another program, often security software, holds a file open.', blocked],
  '0x80070070': ['The disk is full.', space],
};

/** Damage to the COMPONENTS hive gives these codes, as other faults do. It is named only if the lines show it too. */
const hiveDamage: Record<string, [sign: RegExp, cause: string]> = {
  '0x80070308': [/Over-removing a TLC|ServicingFamil/i, 'A key in COMPONENTS lacks its identity, S256H and c! values.'],
  '0x800736b3': [
    /componentstore|CCSDirectTransaction/i,
    'An assembly is not on record. A v! entry for its version is often missing from COMPONENTS.',
  ],
  '0x80070057': [
    /Failed to (get component version|enumerate store versions)/i,
    'A component’s version could not be read. Its v! entry is often missing from COMPONENTS.',
  ],
};

export function explain({ code, lines }: ServicingFailure): [meaning: string, remedy: Remedy] {
  const [sign, cause] = hiveDamage[code] ?? [];
  if (cause && lines.some(({ text }) => sign?.test(text))) return [cause, components];
  const [meaning = '', remedy = unclear] = codes[code] ?? [];
  if (lines.some(({ text }) => /poqexec/i.test(text)))
    return [`${meaning} It was poqexec that failed, which finishes updates during a restart.`.trim(), remedies.queue];
  return [meaning || 'Its first lines say what failed.', remedy];
}
