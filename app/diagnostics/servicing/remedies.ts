import { advice, type Remedy } from '../../core/report/remedy';

const inImage = (...given: Parameters<typeof advice>): Remedy => ({ ...advice(...given), belongsInImage: true });

export const remedies = {
  components: inImage(
    'mend-components',
    'Restore the missing entries in the COMPONENTS hive',
    'Take a snapshot of the machine. On Server 2012 and later, try "DISM /Online /Cleanup-Image /RestoreHealth" first.',
    'Record the failing update with Process Monitor, and drop the trace here: it names the key.',
    'Export that key here and on a machine at the same patch level, and drop both. The hive is loaded only while servicing runs, or by "reg load HKLM\\COMPONENTS %windir%\\System32\\config\\COMPONENTS".',
    'Import only what is missing, unload the hive, and install the update again. A c! value is named after its own key, so adapt it if the keys’ names differ.',
  ),
  store: inImage(
    'repair-component-store',
    'Repair the component store',
    'Run "DISM /Online /Cleanup-Image /RestoreHealth". With no internet, add /LimitAccess and a /Source at the same patch level.',
    'If the log names an earlier update’s package, add that one again with "DISM /Online /Add-Package".',
  ),
  retry: inImage(
    'retry-update',
    'Restart, and try again',
    'Restart the machine, install the newest servicing stack update, and run the update again while nothing else is installing.',
  ),
  blocked: inImage(
    'unblock-update',
    'Find what blocks the update',
    'The failure’s first lines name the file, key or installer. Record the update with Process Monitor to see what locks it or denies access: security software often does.',
  ),
  unclear: advice(
    'read-servicing-lines',
    'Start from the lines before the failure',
    'The code does not name a cause. The first lines shown here say what servicing was doing.',
    'Run "DISM /Online /Cleanup-Image /ScanHealth", which changes nothing, and drop CBS.log here again.',
  ),
  queue: inImage(
    'finish-pending-operations',
    'Restart, and read poqexec’s own log',
    'Restart the machine, since Windows tries the queue again then.',
    'If it fails again, Windows\\WinSxS\\poqexec.log names the file or the key.',
  ),
  files: inImage(
    'repair-system-files',
    'Repair the store, and then the files',
    'SFC repairs files from the component store, so first run "DISM /Online /Cleanup-Image /RestoreHealth", unless that has been done since.',
    'Run "sfc /scannow" again.',
  ),
  service: inImage(
    'enable-update-service',
    'Turn the service on',
    'Image optimizers disable Windows Update and the Windows Modules Installer. Set them to Manual while you update.',
  ),
  server: advice(
    'reach-update-server',
    'Restore the connection to the update server',
    'Check the server’s address in policy, and the proxy that "netsh winhttp show proxy" gives. Then try that address from the machine.',
  ),
  space: inImage(
    'free-update-space',
    'Make room',
    'Free or add space on the system drive and on the System Reserved partition.',
  ),
};
