import { advice, type Remedy } from '../../core/report/remedy';

const inImage = (...given: Parameters<typeof advice>): Remedy => ({ ...advice(...given), belongsInImage: true });

export const remedies = {
  log: {
    ...advice(
      'log-vda-verbosely',
      'Turn on verbose logging for the service',
      'Fix any other problem that was found first. If there is none, run the script and restart the Citrix Desktop Service while Process Monitor records.',
      'Read the end of the log, and drop the trace here.',
      'Run the script with -Undo, and restart the service again.',
    ),
    script: 'Set-VdaLogging.ps1',
  },
  repair: inImage(
    'repair-vda',
    'Restore the missing file',
    'Repair the VDA from its installation media. For one file, "msiexec /a" unpacks the same version’s package to copy it from.',
    'Restart the Citrix Desktop Service.',
  ),
  service: advice(
    'start-vda-service',
    'Start the service',
    'Start it, and read why it stopped in the Application log.',
  ),
  trust: advice(
    'mend-domain-trust',
    'Mend the machine’s account',
    'Run Test-ComputerSecureChannel -Repair, or join the domain. For a PVS or MCS machine, reset its account in the console instead.',
  ),
  list: inImage(
    'list-controllers',
    'Name the controllers',
    'Give each controller’s own full name in the policy "Controllers", or in ListOfDDCs. Kerberos fails with an address, an alias or a load balancer’s name.',
  ),
  dns: advice(
    'mend-dns',
    'Correct the DNS records',
    'Correct the A and PTR records, delete stale ones, and run "ipconfig /flushdns" at both ends.',
  ),
  reach: advice(
    'reach-registrar',
    'Restore the connection to the controller',
    'Check that the Broker Service runs, that both ends use the same port, and that no firewall or proxy lies between them.',
  ),
  clock: advice(
    'set-clock',
    'Set the clocks',
    'Run "w32tm /resync" on the machine that is off, and check that its hypervisor’s clock is right.',
  ),
  firewall: inImage(
    'open-vda-port',
    'Open the port',
    'Allow it inbound over TCP in the domain profile, and remove any rule that blocks it.',
  ),
};
