import type { Remedy } from '../../core/report/remedy';
import type { Cause } from './phase-names';

const remedy = (name: string, title: string, belongsInImage: boolean, ...steps: string[]): Remedy => ({
  id: `logon-${name}`,
  title,
  steps,
  belongsInImage,
});

const trace =
  'To see inside it, capture the logon with Process Monitor or the probe procmon-capture, and drop the trace here with the logs.';

const profile = remedy(
  'profile',
  'Find what the profile waits for',
  false,
  'Run the probe user-paths for this user. A home or profile server that is off costs tens of seconds, and nothing is logged.',
  'If the waterfall shows a roaming sync, shrink the profile, or move to containers.',
  trace,
);
const container = remedy(
  'container',
  'Read FSLogix’s own log',
  false,
  'Drop that day’s log from ProgramData\\FSLogix\\Logs\\Profile here. It shows a locked, full or unreachable container.',
  'Run the probe user-paths, to see that every location in VHDLocations answers.',
);
const policy = remedy(
  'policy',
  'Speed up the slowest Group Policy extension',
  false,
  'The waterfall names it, and its event 4016 lists the GPOs that call it.',
  'For drive maps, printers and folder redirection, remove the items whose servers are gone. The probe user-paths tries a list of them.',
  'If the time goes before the first extension, check that the host’s subnet belongs to a site with a near controller, and look for WMI filters.',
);
const scripts = remedy(
  'scripts',
  'Shorten the scripts, or stop waiting for them',
  false,
  'Look in them for paths and printers on servers that are gone.',
  'Unless the session needs their work at once, turn off the policy "Run logon scripts synchronously". On a VDA, look at AppSetup under Winlogon too.',
);
const firstLogon = remedy(
  'first-logon',
  'Reduce the work of creating a profile',
  true,
  'Keep profiles between logons, so that this happens only once.',
  'For Active Setup, remove the StubPath values that users do not need under HKLM\\SOFTWARE\\Microsoft\\Active Setup\\Installed Components, and under WOW6432Node.',
  'For AppX and file associations, remove the provisioned packages that users do not need.',
);
const gap = remedy(
  'gap',
  'Turn on logging for the unexplained time',
  false,
  'Turn on the logs that this result lists as unknown, and log on again.',
  'Check for a legal notice or a prompt that waits for the user.',
  trace,
);
const component = remedy(
  'component',
  'Find what that component waits for',
  false,
  'Select its bar in the waterfall to see what was logged meanwhile, and read the component’s own log.',
  'Compare with a host where it is quick.',
  trace,
);

const byCause: Partial<Record<Cause, Remedy>> = {
  profile,
  'citrix-profile': profile,
  fslogix: container,
  'fslogix-office': container,
  'group-policy': policy,
  'folder-redirection': policy,
  'policy-scripts': scripts,
  'logon-script': scripts,
  'pre-shell': scripts,
  'active-setup': firstLogon,
  appx: firstLogon,
  'file-associations': firstLogon,
  unexplained: gap,
};

export const remedies = [profile, container, policy, scripts, firstLogon, gap, component];
export const remedyFor = (cause: Cause) => ({ id: (byCause[cause] ?? component).id, parameters: {} });
