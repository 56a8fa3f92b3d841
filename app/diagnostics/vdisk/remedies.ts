import { advice, type Remedy } from '../../core/report/remedy';

const convert: Remedy = {
  ...advice(
    'convert-vdisk',
    'Convert a copy',
    'Follow the plan’s checklist. Run the script elevated, first with -WhatIf. It reads the original and writes only the new file.',
    'To undo it, delete the new file.',
  ),
  script: 'Convert-VDisk.ps1',
};

export const remedies = {
  convert,
  clear: advice(
    'clear-the-way',
    'Fix what blocks the conversion',
    'Fix each problem, and plan again. Until then, keep streaming the VHD.',
  ),
  parent: advice(
    'restore-parent',
    'Restore the parent disk',
    'Copy the parent from another PVS server of the store, or from a backup. It must be the exact file that this version was made from: one that was mounted for writing or converted since is another disk.',
    'If there is none, this version is lost. Go back to the last one whose chain is whole.',
  ),
  restore: advice(
    'restore-disk',
    'Replace the file with a good copy',
    'If it is still being copied, wait. Otherwise copy it again from another PVS server of the store, or from a backup, and keep this one until that boots.',
  ),
  replay: advice(
    'replay-log',
    'Let Windows replay the log',
    'Check that nothing has the disk mounted or is writing to it. Then copy it, and mount and detach the copy once.',
    'Do not do this to a disk that has newer versions: writing to it breaks their chain.',
  ),
  align: advice(
    'align-partition',
    'Rebuild the disk with aligned partitions',
    'A conversion keeps every offset. To move a partition, image the machine again into a new vDisk with the PVS Imaging Wizard.',
  ),
  tidy: advice(
    'tidy-store',
    'Clean up the store',
    'See in the PVS console whether any vDisk or version still uses this name. If none does, move the file out of the store.',
  ),
  manifest: advice(
    'export-vdisk',
    'Create the manifest again',
    'In the PVS console, choose Export vDisk. If a version’s file is missing, restore that first.',
  ),
  again: advice(
    'convert-again',
    'Do not import this copy',
    'If it has been mounted for writing, defragmented or booted, or was cloned file by file, it will differ. Verify before that step.',
    'Otherwise check that nothing wrote to the original meanwhile, delete the copy, and convert again.',
  ),
};
