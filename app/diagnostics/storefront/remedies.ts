import type { Code, FindingDraft, Severity } from '../../core/report/finding';
import { advice, type Remedy } from '../../core/report/remedy';
import type { Phrase, TextValue } from '../../core/report/value';

const propagate = 'Propagate the change to the server group. An upgrade can undo it, so keep a copy outside the site.';

export const remedies = {
  script: advice(
    'edit-script',
    'Correct the script',
    'Edit custom\\script.js as shown, and reload the page past the browser’s cache. With #-tr after its address, the page shows a trace.',
    propagate,
  ),
  config: advice(
    'edit-web-config',
    'Correct the web.config',
    'Close the StoreFront console, copy the file, and edit it as shown. Saving it restarts the site, which logs its users off.',
    propagate,
  ),
  dll: advice(
    'place-dll',
    'Put the add-on’s DLL, and only that, in bin',
    'Copy it to the store’s bin under its exact name, and unblock it in its properties. Move old copies out of bin: renaming them is not enough.',
    propagate,
  ),
  listener: advice(
    'start-listener',
    'Start the helper on every server',
    'Run its scheduled task, and set that to start with Windows, with no time limit, whether or not anyone is logged on.',
    'If it ends at once, check that its account holds the URL: netsh http show urlacl.',
  ),
  header: advice(
    'stop-forwarding',
    'Stop forwarding the header, or check it in the add-on',
    'Any user can send any header. Remove it from forwardedHeaders, or have the DLL accept only values that you expect.',
    'In the published command line, prefer %*, which Citrix validates, to %**.',
  ),
  classic: advice(
    'use-classic-ui',
    'Keep this website on the classic UI',
    'Choose the classic experience under Manage websites, or move the logic into the store’s DLLs, which run with either.',
  ),
  drift: advice(
    'propagate-changes',
    'Synchronize the servers',
    'Decide which server is right, and choose Propagate Changes in its console. That overwrites the others.',
  ),
};

interface Problem {
  id: string;
  check: string;
  subject: TextValue;
  brief: Phrase;
  title: Phrase;
  reason?: Phrase;
  code: Code;
}

export const problem = (severity: Severity, { id }: Remedy, { check, ...words }: Problem): FindingDraft => ({
  ...words,
  check: [check],
  outcome: 'problem',
  severity,
  remedy: { id, parameters: {} },
});
