import { advice, type Remedy } from '../../core/report/remedy';

export const remedies = {
  relieve: advice(
    'relieve-broker',
    'Find what the broker waits for',
    'Answers that stall for 20 s mean that it waits for the database: look for event 1201 in its Application log.',
    'Answers that slow as load rises mean that it is short of CPU. Add processors or controllers, and have StoreFront balance between them.',
    'The error "unspecified" under load comes past its request limit, XmlListeners. Raising that only moves the failure, and needs a restart of the service.',
  ),
  service: advice(
    'start-broker-service',
    'Start the service',
    'Start it, set it to start automatically, and read why it stopped in the Application log.',
  ),
  cache: advice(
    'enable-host-cache',
    'Turn Local Host Cache on',
    'Run Set-BrokerSite -LocalHostCacheEnabled $true. Each controller then needs about 1.2 GB more memory, and four cores in one socket.',
  ),
  listener: advice(
    'check-xml-service',
    'Find why the XML service did not answer',
    'These requests did not reach the broker, so they say nothing of its database or its load.',
    'See whether the Citrix Broker Service or the machine restarted then, and check any load balancer or IIS in front of it.',
  ),
  named: advice(
    'look-up-broker-error',
    'Look up the error',
    'The broker named this error itself. Its Application log, and StoreFront’s, say more at the same time.',
  ),
  outage: advice(
    'end-outage-mode',
    'Restore the connection to the database',
    'Check that the controller reaches the site database. If a test forced the outage, set OutageModeForced to 0 under HKLM\\SOFTWARE\\Citrix\\DesktopServer\\LHC.',
  ),
};

/** Only an answer that is late, or that the broker gave up on, points to its database or its load. */
export function remedyFor(error: string): Remedy {
  if (/^(timeout|unspecified)$/i.test(error)) return remedies.relieve;
  return /^(no-answer|http-\d+|not-the-xml-service)$/.test(error) ? remedies.listener : remedies.named;
}
