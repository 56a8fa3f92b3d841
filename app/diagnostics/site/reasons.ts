// Citrix's names for why a machine lost its registration, or has a fault, in plain words.

const cameNotBack = 'It was shut down or restarted, and has not registered since.';
const settings = 'The broker could not pass its settings to the VDA.';
const tooOld = 'Its VDA is older than the functional level of its catalog or delivery group.';
const mismatch = 'Its VDA is not compatible with the controller. Check their versions.';

export const explanations: Record<string, string> = {
  AgentShutdown: cameNotBack,
  DesktopRestart: cameNotBack,
  PowerOff: cameNotBack,
  AgentSuspended: 'It was suspended, and has not registered since.',
  AgentRequested: 'The VDA deregistered itself, as it does when its service is stopped.',
  ContactLost: 'The broker stopped hearing from it. It may be hung or cut off.',
  AgentNotContactable:
    'It reached the broker, but the broker could not call it back. Check its firewall, its DNS record and the clocks.',
  AgentAddressResolutionFailed: 'The broker could not look up its name in DNS.',
  AgentWrongActiveDirectoryOU: 'It is set to look for controllers in another OU than the site’s.',
  IncompatibleVersion: mismatch,
  MissingAgentVersion: mismatch,
  MissingRegistrationCapabilities: mismatch,
  InconsistentRegistrationCapabilities: mismatch,
  UnsupportedCredentialSecurityVersion: mismatch,
  FunctionalLevelTooLowForCatalog: tooOld,
  FunctionalLevelTooLowForDesktopGroup: tooOld,
  SingleMultiSessionMismatch: 'It has a single-session VDA in a multi-session catalog, or the reverse.',
  NotLicensedForFeature: 'The site’s licence does not cover this kind of machine.',
  AgentRejectedSettingsUpdate: settings,
  SendSettingsFailure: settings,
  SettingsCreationFailure: settings,
  SessionPrepareFailure: 'It failed when the broker asked it to prepare a session.',
  SessionAuditFailure: 'It failed when the broker asked it for its sessions.',
  BrokerRegistrationLimitReached: 'The controller had reached its limit of registrations.',

  FailedToStart: 'The hypervisor could not start it.',
  StuckOnBoot: 'It was started, but its operating system does not seem to have come up.',
  VirtualMachineNotFound: 'The hypervisor no longer has this machine.',
  MaxFailedRegistrations:
    'The broker put it in maintenance mode, because it was started several times and never registered.',
};
