import { unlessUnread, unreadOf } from '../../core/evidence/unread';
import { oneReading } from '../../core/judging/basis';
import { check, worstTitle } from '../../core/judging/check';
import { defineDiagnostic } from '../../core/judging/diagnostic';
import type { FindingDraft } from '../../core/report/finding';
import { count, counted, listed, path, product, say } from '../../core/report/phrase';
import { advice, type Remedy } from '../../core/report/remedy';
import image, { type ImageFacts } from '../../sources/image/source';

const moveLogs: Remedy = {
  ...advice(
    'move-event-logs',
    'Move the logs to a persistent drive',
    'Run the script with a folder on the write cache drive, or on another that each machine keeps. It moves every log, and -Undo moves them back.',
    'Make the same folder on that drive of each target.',
  ),
  script: 'Move-EventLog.ps1',
  belongsInImage: true,
};

const importDrivers: Remedy = {
  ...advice(
    'import-drivers-apart',
    'Keep the update, and change the import',
    'KB3170455 is a security fix, so leave it in. Install its re-release of September 2017, or a later rollup.',
    'If the import still fails, install the drivers in the image with pnputil, and run PrintBRM with -nobin.',
  ),
  belongsInImage: true,
};

/** The cache types of a vDisk that keeps its changes: private mode and the server's persistent cache, each also asynchronous. */
const writable = [0, 10, 7, 11];

const logs = check('volatile-event-logs', 'Event logs');
const printing = check('printbrm-blocked', 'PrintBRM');

function logFinding(facts: ImageFacts): FindingDraft {
  const { writeCacheType, cleanOnBoot, systemDrive } = facts;
  const isOnSystemDrive = (file: string): boolean =>
    !/^[a-z]:/i.test(file) || file.toUpperCase().startsWith(systemDrive.toUpperCase());
  const lost = facts.logs.filter(({ file }) => isOnSystemDrive(file));
  const basis = { count: facts.logs.length, noun: 'event log' };
  const unlisted = unreadOf(facts, 'The event logs');
  if (facts.logs.length === 0)
    return unlessUnread(
      unlisted,
      logs.unknown(
        'Where the event logs are is not known',
        'Their keys could not be read.',
        'Run the probe as an administrator.',
      ),
    );
  if (lost.length === 0) return unlessUnread(unlisted, logs.ok(basis, 'Kept', 'No event log is on the system drive'));
  if (cleanOnBoot !== 1 && (writeCacheType === null || writable.includes(writeCacheType)))
    return unlessUnread(
      unreadOf(facts, 'The provisioning settings'),
      logs.ok(basis, 'Kept', 'The event logs are on the system drive, which this machine keeps', {
        reason: 'If it is a master image, check one of the machines that are made from it.',
      }),
    );
  return logs.problem('warning', moveLogs, {
    brief: say`${count(lost.length)} lost`,
    title: say`Each restart deletes ${counted(lost.length, 'event log')} on ${path(systemDrive)}`,
    reason: say`This is ${[cleanOnBoot === 1 ? 'a pooled MCS machine' : 'a PVS target in standard mode']}. They are ${listed(lost.map(({ name }) => product(name)))}.`,
    parameters: { Folder: path('D:\\EventLogs') },
  });
}

function printFinding(facts: ImageFacts): FindingDraft {
  const { hasPrintUpdate, usesPrintBrm, printScripts } = facts;
  if (!hasPrintUpdate)
    return unlessUnread(
      unreadOf(facts, 'The installed updates'),
      printing.notApplicable('No KB3170455', 'KB3170455 is not installed by itself'),
    );
  if (!usesPrintBrm && printScripts.length === 0)
    return unlessUnread(
      unreadOf(facts, 'The tasks and start-up scripts'),
      printing.ok(oneReading, 'Not used', 'KB3170455 is installed, and no task or start-up script here uses PrintBRM'),
    );
  return printing.problem('warning', importDrivers, {
    brief: 'May be blocked',
    title: 'KB3170455 is installed, and its first release stops PrintBRM from importing printers with their drivers',
    reason: printScripts.length > 0 ? say`PrintBRM is used by ${listed(printScripts.map(path))}.` : undefined,
  });
}

export default defineDiagnostic({
  id: 'image',
  title: 'Image checks',
  needs: [image],
  thresholds: {},
  remedies: [moveLogs, importDrivers],
  judge: (factsOf) => ({
    readings: [],
    findings: factsOf(image).flatMap((facts) =>
      facts.platform === 'windows'
        ? [logFinding(facts), printFinding(facts)]
        : [logs.notApplicable('Not Windows', 'Linux has no Windows event logs')],
    ),
  }),
  summarise: worstTitle,
});
