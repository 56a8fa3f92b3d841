import { advice } from '../../core/report/remedy';

export const remedies = {
  confirm: advice(
    'confirm-change',
    'Confirm that the change was intended',
    'Check it against the change record for this image.',
    'If it was not intended, correct it in the master image, and compare again before you roll it out.',
  ),
  align: advice(
    'align-host',
    'Make the host like the others',
    'On a PVS or MCS machine, check that it has the current image, and restart it.',
    'For a policy, check its OU and groups, and run "gpupdate". Otherwise install or set what the others have.',
  ),
};
