import { advice } from '../../core/report/remedy';

export const remedies = {
  retries: advice(
    'find-pvs-retries',
    'Find where the stream’s packets are lost or late',
    'Retries count from the target’s start. If the targets of one hypervisor host have them, look at its network; if those of one PVS server do, at its store.',
    'The wizard for a slow boot reads a capture of the stream.',
  ),
  cache: advice(
    'grow-pvs-cache',
    'Drain and restart the target before its cache is full',
    'A cache that is only in RAM stops the target when it is full. Set the vDisk to cache in RAM with overflow on disk.',
  ),
  copy: advice(
    'replicate-vdisk',
    'Copy the version to the server that lacks it',
    'Copy its .vhdx or .avhdx file and its .pvp file, but not the .lok file. Then check Replication Status in the PVS console.',
  ),
};
