// Monitor's enums are numbers. These are their names in Citrix's documentation of the Monitor Service API.

const failures =
  `Unknown None SessionPreparation RegistrationTimeout ConnectionTimeout Licensing Ticketing Other GeneralFail
  MaintenanceMode ApplicationDisabled LicenseFeatureRefused NoDesktopAvailable SessionLimitReached DisallowedProtocol
  ResourceUnavailable ActiveSessionReconnectDisabled NoSessionToReconnect SpinUpFailed Refused ConfigurationSetFailure
  MaxTotalInstancesExceeded MaxPerUserInstancesExceeded CommunicationError MaxPerMachineInstancesExceeded
  MaxPerEntitlementInstancesExceeded`.split(/\s+/);

const namer =
  (names: Record<number, string | undefined>) =>
  (code: number | null): string =>
    code === null ? 'Unknown' : (names[code] ?? `Code ${code}`);

export const failureName = namer({ ...failures, 100: 'NoMachineAvailable', 101: 'MachineNotFunctional' });

export const faultName = namer([
  'Unknown',
  'None',
  'FailedToStart',
  'StuckOnBoot',
  'Unregistered',
  'MaxCapacity',
  'VirtualMachineNotFound',
]);

/** AgentShutdown, PowerOff and DesktopRestart. */
export const isShutdown = (deregistrationCode: number | null): boolean =>
  [0, 200, 201].includes(deregistrationCode ?? -1);
