import type { RemedyCall } from '../../core/report/finding';
import { product } from '../../core/report/phrase';
import type { Remedy } from '../../core/report/remedy';

const runScript =
  'Run the script elevated with -WhatIf, then without. It exports the key first, and -Undo imports it again.';
const script = 'Remove-ProfileHandler.ps1';

export const remedies: Remedy[] = [
  {
    id: 'remove-associations-handler',
    title: 'Reduce the handler’s work, or remove it from the logon',
    steps: [
      'It runs when a profile is created. A profile that is kept between logons is created only once.',
      'Register fewer associations: publish App-V packages to users and not globally, and drop the file types that they do not need.',
      `Or remove the handler, which has saved 1 to 4 s. ${runScript}`,
      'Then set the associations that users need after logon, for example with SetUserFTA.',
    ],
    script,
    belongsInImage: true,
  },
  {
    id: 'remove-profile-handler',
    title: 'Remove the handler, if you can accept the side effects',
    steps: ['Try it on one host first: Microsoft does not document these keys.', runScript],
    script,
    belongsInImage: true,
  },
  {
    id: 'keep-profile-handler',
    title: 'Keep the handler, and find what it waits for',
    steps: [
      'Look at its events. Many calls to one place point to a large key or folder; a silence points to a wait for a service or the network.',
      'Compare with a trace of a host where it is quick.',
    ],
    belongsInImage: false,
  },
  {
    id: 'repair-profile-handler',
    title: 'Repair the handler, or remove what is left of it',
    steps: [
      'If its product should be there, repair that: reinstall it or, for a part of Windows, run sfc /scannow.',
      `If the product is gone, remove the handler. ${runScript}`,
    ],
    script,
    belongsInImage: true,
  },
  {
    id: 'split-profile-service',
    title: 'Give ProfSvc its own process before you trace it',
    steps: ['Run the script elevated with -WhatIf, then without, and restart. -Undo puts the old type back.'],
    script: 'Split-ProfileService.ps1',
    belongsInImage: true,
  },
];

export function remedyFor(id: string, handler: string): RemedyCall {
  const takesHandler = remedies.some((remedy) => remedy.id === id && remedy.script === script);
  return { id, parameters: takesHandler ? { Handler: product(handler) } : {} };
}
