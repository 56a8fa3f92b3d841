import type { Remedy } from '../../core/report/remedy';
import { advice } from '../../core/report/remedy';
import type { Outcome } from '../../sources/monitor/facts';

const causeOf = (id: string, title: string, step: string): Remedy =>
  advice(
    id,
    title,
    step,
    'If it began on one day, look at the configuration log of that day and the one before. Group Policy, Windows updates and storage are not in it.',
  );

/** For a common factor, or a change. */
export const causeRemedies: Record<Outcome, Remedy> = {
  logon: causeOf(
    'compare-slow-logons',
    'Compare the slow logons with the others',
    'Put a slow machine and a quick one on Compare, with the probes logons, inventory and counters. For a hypervisor host, look at its CPU ready time and storage latency.',
  ),
  failure: causeOf(
    'compare-failed-connections',
    'Compare the failing connections with the others',
    'Take the machine, gateway or StoreFront server out of service, or have one user try another. If the failures stop, compare its settings with a healthy one’s.',
  ),
  drop: causeOf(
    'compare-disconnects',
    'Compare the disconnected sessions with the others',
    'Have one user try another client version or gateway. On a gateway, look at its time-outs, its failovers and its STAs.',
  ),
  'round-trip': causeOf(
    'compare-round-trips',
    'Compare the lagging sessions with the others',
    'For a gateway, look at its internet connection and its load. For machines, the probe counters shows whether their CPU is the cause.',
  ),
};

export const remedies = {
  logon: advice(
    'read-vda-logon',
    'Read the VDA’s own logs of that logon',
    'Monitor knows only the phase. The VDA’s logs name the policy extension, the profile handler or the file server.',
    'A PVS or MCS machine loses them when it restarts. Then have the user log on again, and read them at once.',
  ),
  path: advice(
    'check-ica-path',
    'Check the network path from the client to the VDA',
    'The client, or the gateway for it, must reach the VDA on ports 1494 and 2598.',
    'The gateway and StoreFront must list the same STAs, and the client must trust the gateway’s certificate.',
  ),
  vda: advice(
    'check-failing-vda',
    'Check the VDA',
    'The probe vda checks its services, its controllers, DNS and its clock. The probe events shows its errors.',
  ),
  capacity: advice(
    'check-group-capacity',
    'Check that the delivery group has capacity for the user',
    'The probe site shows machines that are full, unregistered or in maintenance mode, and hypervisor connections that are down.',
  ),
  licence: advice(
    'check-citrix-licences',
    'Check the site’s licences',
    'The probe site shows the licensing state. Licensing in Studio shows how many are in use.',
  ),
  setting: advice(
    'check-launch-settings',
    'Check the settings in Studio',
    'Look at the limits and the access rules of the application and of its delivery group.',
  ),
  line: advice(
    'check-client-line',
    'Check the user’s network',
    'If only this user has it, try a cable in place of Wi-Fi, and without a VPN. If many do, run monitor without a user to see what they share.',
    'The round trip includes the VDA’s own delay, so the probe counters shows whether its CPU is the cause.',
  ),
};
