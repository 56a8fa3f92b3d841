import type { Remedy } from '../../core/report/remedy';
import { advice } from '../../core/report/remedy';
import type { Group } from './groups';

const lookItUp = advice(
  'look-up-event',
  'Find out what the event means',
  'Open it in Event Viewer on the host, which has the provider’s own text for it.',
  'Look up its provider and ID in the vendor’s documentation, and check whether a host that works logs it too.',
);

export const remedies = [
  lookItUp,
  advice(
    'check-profile-management',
    'Check the user store, and Profile Management’s own log',
    'As the user, open their folder in the user store from the host, and check the share’s permissions and free space.',
    'Turn on its logging by policy. The log is in System32\\LogFiles\\UserProfileManager, and gives the cause for each logon.',
  ),
  advice(
    'read-storefront-event',
    'Follow the reason in the event',
    'Open the event, which quotes the exception. The last inner one is the cause.',
    'The probe launch-check logs on and lists as a user does, and names the step that fails.',
  ),
  advice(
    'check-pvs',
    'Check the PVS servers and the network to them',
    'Read the Stream service’s events on the servers at that time, and the target’s retries in the PVS console.',
    'Check that every server has the vDisk’s current version, and can reach the database.',
  ),
  advice(
    'reach-domain',
    'Restore the connection to a domain controller',
    'Run "nltest /dsgetdc:" with your domain’s name on the host, and check the DNS servers of its adapter.',
    'If it happens only at a start, the network comes up late: look at DHCP, the switch port and the virtual adapter.',
  ),
  advice(
    'mend-machine-account',
    'Repair the computer’s domain account',
    'For a PVS or MCS machine, reset its account in the PVS console or in Studio, and restart it.',
    'For any other, run "Test-ComputerSecureChannel -Repair" on it as a domain administrator.',
  ),
  advice(
    'check-dns',
    'Check the host’s address and its DNS record',
    'Compare "ipconfig /all" on the host with what "nslookup" gives for its name.',
    'Check that its DNS servers answer, that it may update its own record, and that no other machine has its address.',
  ),
  advice(
    'mend-clock',
    'Give the host one time source',
    'Run "w32tm /query /status" on it. A domain member should follow a domain controller.',
    'Set the hypervisor’s own clock right too, since a virtual machine starts with it.',
  ),
  advice(
    'mend-kerberos',
    'Check the service’s account and SPN',
    'Run "setspn -X" to find a name that is on two accounts, and check that DNS gives the right server for the name in the event.',
    'For a token that is too large, take the user out of groups that they do not need.',
  ),
  advice(
    'policy-needs-domain',
    'Let Group Policy reach a domain controller',
    'Run "gpupdate" on the host. If that works now, the network was not ready at the start: set the policy "Specify startup policy processing wait time".',
    'If it fails, check DNS, the computer’s account and the firewall to the domain controller that the event names.',
  ),
  advice(
    'mend-gpo',
    'Repair the GPO that cannot be read',
    'Open the path in the event from the host. If it is missing on one domain controller only, SYSVOL is not replicating.',
    'Check that Domain Computers may read the GPO. For the local policy, rename the damaged Registry.pol and run "gpupdate /force".',
  ),
  advice(
    'mend-extension',
    'Find out why the extension fails',
    'Run "gpresult /h" for the user or the computer, and read that extension’s status.',
    'Its own errors are in the Application log at the same time.',
  ),
  advice(
    'mend-preference',
    'Correct or remove the preference item',
    'Open the GPO that the event names, and check that the item’s share, printer or file still exists and that the user may reach it.',
    'An item that points at a dead server also slows every logon.',
  ),
  advice(
    'mend-service',
    'Find out why the service fails',
    'Look the error up with "net helpmsg" and its number, and read the service’s own events at that time.',
    'If nothing needs the service, disable it in the master image.',
  ),
  advice(
    'mend-crashing-service',
    'Find the module that crashes it',
    'Read the Application log too. Its event 1000 at the same time names the faulting module.',
    'If that is another vendor’s DLL, such as a printer driver, update or remove that product.',
  ),
  advice(
    'mend-service-account',
    'Let the service’s account log on',
    'Enter its current password on the service’s Log On tab, and check that the account is not locked.',
    'Check that the GPO which sets "Log on as a service" lists it.',
  ),
  advice(
    'check-storage',
    'Check the storage behind that disk',
    'Find the disk by its number in Disk Management. A file-backed one is a profile container, so look at its share and the network to it.',
    'Otherwise look at the datastore’s latency and paths at that time, and then run chkdsk on the volume.',
  ),
  advice(
    'free-disk-space',
    'Free space on the disk',
    'Run the probe vitals to see how full each volume is now.',
    'Look for old profiles, dumps and logs, or make the disk larger.',
  ),
  advice(
    'find-restart-cause',
    'Find out why the host went down',
    'After a blue screen, open the dump in WinDbg and run "!analyze -v", which names the driver.',
    'With no stop code, look at the hypervisor’s tasks at that time, and at whether the write cache was full.',
  ),
  advice(
    'find-memory-user',
    'Find what uses the memory',
    'The event names the three largest processes. Update or limit the one that grows.',
    'If none stands out, put fewer users on the host, or give it more memory.',
  ),
  advice(
    'free-ports',
    'Find what uses up the ports',
    'Run "netstat -anoq" while it happens, and count the lines for each process.',
    'Update or restart the program that has the most.',
  ),
  advice(
    'temporary-profile',
    'Clear the user’s broken local profile',
    'Log the user off. Under HKLM\\SOFTWARE\\Microsoft\\Windows NT\\CurrentVersion\\ProfileList, export and then delete their SID’s key and its .bak twin.',
    'Rename their folder under C:\\Users, so that nothing in it is lost.',
    'If it comes back, look at the event just before it for the file that was in use or could not be read.',
  ),
  advice(
    'reach-profile-store',
    'Restore access to the profile share',
    'As the user, open the profile’s path from the host.',
    'Check the share’s permissions and its free space, and that DFS points at a server that is up.',
  ),
  advice(
    'release-profile',
    'Make the program release profiles at logoff',
    'The event, or Resource Monitor, names the process that keeps the files open. It is often an antivirus or search service.',
    'Update it, or exclude the profile’s files as its vendor advises.',
  ),
  advice(
    'mend-container',
    'Check the user’s FSLogix container',
    'Run the probe logons, or drop the host’s FSLogix log, which gives the cause for each user.',
    'For a lock, end the user’s other session or close the file on the file server. For a full container, raise SizeInMBs.',
  ),
  advice(
    'mend-printing',
    'Replace or isolate the printer driver',
    'Update the driver that the event names, or use the Citrix Universal Print Driver in its place.',
    'Set other vendors’ drivers to run isolated in Print Management, so that a fault does not stop the spooler.',
  ),
  advice(
    'mend-tls',
    'Check the certificate and the TLS versions',
    'Check that the bound certificate has its private key, that the service may read it, and that its chain is installed.',
    'Compare the TLS versions and ciphers of both ends. Update the older end, and do not turn an old version back on.',
  ),
  advice(
    'mend-rds-licensing',
    'Give the host a working RDS licence server',
    'Set the licence server and the licensing mode by Group Policy, under Remote Desktop Session Host, Licensing.',
    'Run the RD Licensing Diagnoser on the host, and check that the server has licences for this version of Windows.',
  ),
  advice(
    'reach-controllers',
    'Restore StoreFront’s connection to the controllers',
    'Check that the Citrix Broker Service runs on each controller that the store lists, and the store’s port and transport.',
    'The probe broker-watch asks a controller as StoreFront does.',
  ),
  advice(
    'mend-launch',
    'Follow the reason in the event',
    'If it names the Federated Authentication Service, check that its service runs, and that StoreFront and the VDAs get the same GPO with its servers in the same order.',
    'Otherwise check that the delivery group has a registered machine that is not in maintenance mode.',
  ),
  advice(
    'propagate-storefront',
    'Propagate the changes again',
    'Read the events of the receiving server, correct what they name, and choose Propagate Changes on the first.',
    'The probe storefront shows what differs between the servers.',
  ),
  advice(
    'mend-citrix-licensing',
    'Restore Citrix licensing',
    'Check that the License Server runs and can be reached from the controller, and look at its licences in Studio.',
  ),
  advice(
    'check-site',
    'Run the checks for registration and outages',
    'Run the probes vda and citrix-events on the VDA and the controllers. They say whether this is over, and why it happened.',
  ),
  advice(
    'mend-crash',
    'Update or remove what crashes',
    'If the faulting module is not the program’s own, update or remove the product that it belongs to. For the spooler that is a printer driver.',
    'If it began after a change, try a host without that change.',
    'For the vendor, collect a dump with "procdump -ma -e".',
  ),
  advice(
    'mend-installation',
    'Repair the installation',
    'Look up the error code in the event, and install it again with logging on.',
    'On a pooled machine, install in the master image and switch automatic updates off.',
  ),
  advice(
    'stop-win32-product',
    'Stop the queries of Win32_Product',
    'Look for it in the WMI filters of your GPOs, in item-level targeting, and in logon scripts and inventory agents.',
    'Read the Uninstall keys of the registry in its place.',
  ),
];

export const remedyFor = ({ known }: Group): Remedy => remedies.find(({ id }) => id === known?.remedy) ?? lookItUp;
