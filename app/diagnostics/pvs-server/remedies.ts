import { advice, type Remedy } from '../../core/report/remedy';
import { logBoot } from '../../digests/boot-logging';

const grant: Remedy = {
  ...advice(
    'grant-stream-control',
    'Let the farm’s machine accounts control the service',
    'Make a group of the machine accounts of all the PVS servers, and restart them so that the membership takes effect.',
    'Run the script on each server with that group. It adds one entry to the descriptor, and -Undo takes it out.',
  ),
  script: 'Grant-StreamControl.ps1',
};

export const remedies = {
  grant,
  logBoot,
  burst: advice(
    'lower-burst',
    'Lower the I/O burst size',
    'Set it under the server’s Properties, Advanced, Network, and restart the Stream service.',
  ),
  mtu: advice(
    'match-mtu',
    'Use the same MTU on the whole path',
    'Turn on jumbo frames on the adapter, the switches and the targets, or lower the MTU under the server’s Properties, Advanced, Network. Then restart the Stream service.',
    'With 9,014, "ping -f -l 8972" must get through to a target.',
  ),
  start: advice(
    'start-stream-service',
    'Start the service',
    'Start it, and read why it stopped in the Application log.',
  ),
};
