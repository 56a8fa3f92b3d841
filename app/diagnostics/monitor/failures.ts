// Why a connection failed, in plain words, and the check that follows from it.

import type { Check } from '../../core/judging/check';
import { check } from '../../core/judging/check';
import type { FollowUp } from '../../core/report/finding';
import { product } from '../../core/report/phrase';
import type { Remedy } from '../../core/report/remedy';
import type { KeptVisit } from '../../sources/monitor/facts';
import { onMachine, siteCheck } from './follow-ups';
import { remedies } from './remedies';

const { path, vda, capacity, licence, setting } = remedies;
const limit: [string, Remedy] = ['a limit on the application’s instances was reached', setting];

const meanings: Record<string, [string, Remedy]> = {
  ConnectionTimeout: ['the client never reached the VDA', path],
  Ticketing: ['the ticket had expired, or the VDA did not accept it', path],
  SessionPreparation: ['the VDA did not get ready for the session', vda],
  RegistrationTimeout: ['the machine was started, and did not register in time', vda],
  Refused: ['the VDA refused the session', vda],
  ConfigurationSetFailure: ['the broker could not pass its settings to the VDA', vda],
  CommunicationError: ['the broker could not reach the VDA', vda],
  MachineNotFunctional: ['the user’s machine was not working', vda],
  MaintenanceMode: ['the machine or its delivery group was in maintenance mode', capacity],
  NoDesktopAvailable: ['no desktop was free', capacity],
  NoMachineAvailable: ['no machine was available for the user', capacity],
  ResourceUnavailable: ['the application or desktop was not available', capacity],
  SpinUpFailed: ['the machine could not be started', capacity],
  Licensing: ['the site could not get a licence', licence],
  LicenseFeatureRefused: ['the site’s licence does not cover that feature', licence],
  ApplicationDisabled: ['the application is disabled', setting],
  SessionLimitReached: ['the user has as many sessions as are allowed', setting],
  DisallowedProtocol: ['that protocol is not allowed', setting],
  ActiveSessionReconnectDisabled: ['the session is in use from another client, and may not be taken over', setting],
  NoSessionToReconnect: ['the session to reconnect to had ended', setting],
  MaxTotalInstancesExceeded: limit,
  MaxPerUserInstancesExceeded: limit,
  MaxPerMachineInstancesExceeded: limit,
  MaxPerEntitlementInstancesExceeded: limit,
};

export const failureCheck = (reason?: string | null): Check =>
  check('connection-failure', 'Connection failures', reason ? product(reason) : undefined);

export function meaningOf({ reason, machine }: KeptVisit): { words: string; remedy: Remedy; followUps: FollowUp[] } {
  const [words, remedy] = meanings[reason ?? ''] ?? ['Monitor does not say why', vda];
  const isOfMachine = machine && (remedy === vda || remedy === path);
  return { words, remedy, followUps: [isOfMachine ? onMachine(machine, 'Check', 'vda') : siteCheck] };
}
