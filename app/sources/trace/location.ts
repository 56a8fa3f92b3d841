// The key, folder or endpoint that an event touched, in a form that lines up across users and hosts.

const deepest = 7;

/** Past this many, a new location is cut to its first two parts, so that memory stays bounded. */
const mostLocations = 200_000;

const profileFolder =
  /^([a-z]:\\(?:Users|Documents and Settings)\\)(?!(?:Public|Default|Default User|All Users)(?:\\|$))([^\\]+)/i;
const accountSid = 'S-1-(?:5-21|12-1)(?:-\\d+)+';

const placeholders: [RegExp, string][] = [
  [new RegExp(`^HKU\\\\${accountSid}_Classes`, 'i'), 'HKCU\\Software\\Classes'],
  [new RegExp(`^HKU\\\\${accountSid}`, 'i'), 'HKCU'],
  [profileFolder, '$1<user>'],
  [new RegExp(accountSid, 'gi'), '<SID>'],
  [/\{?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\}?/gi, '<GUID>'],
  // Remote Desktop gives each session a numbered folder in Temp, and installers make up names there.
  [/(\\Temp)(?:\\\d+)?(?=\\|$)/i, '$1'],
  [/(\\Te?mp\\)[^\\]*[\d~][^\\]*/i, '$1<temp>'],
  [/\\[^\\]*\.tmp(?=\\|$)/gi, '\\<temp>'],
  [/^(HK.*?\\)\.(?!Default)[^\\]+/i, '$1<extension>'],
];

/** The start of a path, up to its last part if that names a file or a value. */
export function containerOf(path: string, namesItem: boolean): string {
  // The local end of a connection differs every time.
  const arrow = path.includes('\\') ? -1 : path.indexOf(' -> ');
  if (arrow !== -1) return path.slice(arrow + 4);
  let end = path.startsWith('\\\\') ? 1 : 0;
  for (let depth = 1; depth <= deepest; depth++) {
    const next = path.indexOf('\\', end + 1);
    if (next === -1) return namesItem && depth > 1 ? path.slice(0, end) : path;
    end = next;
  }
  return path.slice(0, end);
}

/** A slice of a string keeps all of it alive, and is slower to compare. */
const detached = (text: string): string => Buffer.from(text).toString();

export interface Locations {
  /** Counted from 1. */
  idOf(container: string): number;
  /** In order of id. Only now are all the users known whose names must go. */
  texts(): string[];
}

export function createLocations(): Locations {
  const byContainer = new Map<string, number>();
  const byText = new Map<string, number>();
  const texts: string[] = [];
  const users = new Set<string>();

  function register(raw: string): number {
    const user = profileFolder.exec(raw)?.[2];
    if (user) users.add(user.replace(/\.(V\d|\d{3})$/i, '').toLowerCase());
    const full = placeholders.reduce((text, [pattern, placeholder]) => text.replace(pattern, placeholder), raw);
    const text = texts.length < mostLocations || byText.has(full.toLowerCase()) ? full : full.split('\\', 2).join('\\');
    const id = byText.get(text.toLowerCase()) ?? texts.push(detached(text));
    byText.set(text.toLowerCase(), id);
    if (byContainer.size >= mostLocations) byContainer.clear();
    byContainer.set(detached(raw), id);
    return id;
  }

  /** Windows' own folders and keys keep their names, even if a user is called Admin or User. */
  function withoutUsers(text: string): string {
    if (/^(HK|[a-z]:\\(Windows|Program Files))/i.test(text) && !/^HKCU/i.test(text)) return text;
    return text.replace(/(?<=[\\_])[^\\]+?(?=(?:\.V\d)?(?:\\|_<SID>|$))/gi, (part) => {
      const [, prefix = '', name = part] = /^(<SID>_)?(.*)$/s.exec(part) ?? [];
      return users.has(name.toLowerCase()) ? `${prefix}<user>` : part;
    });
  }

  return {
    idOf: (container) => byContainer.get(container) ?? register(container),
    texts: () => (users.size > 0 ? texts.map(withoutUsers) : texts),
  };
}
