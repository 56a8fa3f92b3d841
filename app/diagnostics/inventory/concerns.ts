import type { Item } from './items';
import { areas } from './items';

// What is known to matter on a Citrix host, and so is shown first.

const security =
  /defender|crowdstrike|falcon|sentinel|sophos|trellix|mcafee|symantec|trend micro|carbon black|cortex|\beset\b|bitdefender|kaspersky|cylance|^(?:WinDefend|Wd(?:Filter|Boot|Nis\w+)|Sense|CSAgent)$/i;

/** Why an item is known to matter on a Citrix host, the most likely cause first. */
export const concerns = [
  'Citrix',
  'FSLogix',
  'Security software',
  'Filter driver',
  'Printing',
  'Policy',
  'Windows',
] as const;

export const isPolicy = ({ area: id, label }: Item): boolean => id === 'policy.version' || /\\Policies\\/i.test(label);

export function concernOf(item: Item): (typeof concerns)[number] | null {
  const { area: id, label } = item;
  if (/citrix|^ctx|^(BrokerAgent|PorticaService|picadm|bnistack\d*)$/i.test(label) || id === 'image.name')
    return 'Citrix';
  if (/fslogix|^frx/i.test(label)) return 'FSLogix';
  if (id !== 'scheduled-task.program' && security.test(label.replace(/pr\beset\b|reset/gi, '')))
    return 'Security software';
  if (id === 'filter-driver.start') return 'Filter driver';
  if (id === 'printer-driver.version' || /^Spooler$/i.test(label)) return 'Printing';
  if (isPolicy(item)) return 'Policy';
  return id === 'image.build' ? 'Windows' : null;
}

const areaIds = Object.keys(areas);

export function byConcern(a: Item, b: Item): number {
  function rank(item: Item): number {
    const concern = concernOf(item);
    return concern ? concerns.indexOf(concern) : concerns.length;
  }
  return rank(a) - rank(b) || areaIds.indexOf(a.area) - areaIds.indexOf(b.area) || a.label.localeCompare(b.label);
}
