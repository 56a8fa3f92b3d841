import { advice } from '../../core/report/remedy';

export const remedies = {
  disk: advice(
    'make-room',
    'Free space on the volume',
    'Look for old profiles, crash dumps, logs and the Temp folders.',
    'If it fills again, make the disk larger. On a PVS or MCS machine, do that in the master image or the template.',
  ),
  cache: advice(
    'enlarge-write-cache',
    'Restart the host, and give the write cache more room',
    'Put the host in maintenance mode and restart it when its users have logged off, which empties the cache. With a full cache it hangs or crashes.',
    'Then make the cache disk larger, or find what writes so much: updates, antivirus definitions and search indexes are the usual causes.',
  ),
  restart: advice(
    'restart-host',
    'Restart the host',
    'Until then, updates are not in force and installations can fail.',
    'On a PVS or MCS machine a restart discards the update. Restart the master image before you seal it, and switch automatic updates off.',
  ),
  memory: advice(
    'relieve-memory',
    'Relieve the host’s memory',
    'Sort the processes by memory in Task Manager, and look for one that grows.',
    'If none stands out, put fewer users on the host, or give it more memory.',
  ),
  service: advice(
    'start-service',
    'Start the service, or find out why it stops',
    'Start it. If it stops again, the probe events shows its error.',
    'If nothing needs it, set it to Manual or Disabled, in the master image too.',
  ),
};
