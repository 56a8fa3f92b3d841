export interface KnownHandler {
  /** What it is for. */
  role: string;
  /** What removing it costs. */
  price: string;
  remedy: 'remove-associations-handler' | 'remove-profile-handler' | 'keep-profile-handler';
}

const removable = (role: string, price: string): KnownHandler => ({ role, price, remedy: 'remove-profile-handler' });
const needed = (role: string, price: string): KnownHandler => ({ role, price, remedy: 'keep-profile-handler' });

/** Microsoft documents none of these. Only the first one's price has been seen; the rest follow from their names. */
const known: Record<string, KnownHandler> = {
  DefaultAssociationsProfileHandler: {
    role: 'It gives a new profile its default programs, so it slows with each file type and application that is registered, as by globally published App-V packages.',
    price: 'Without it, users are asked to choose a program when they open a file or a link.',
    remedy: 'remove-associations-handler',
  },
  WSE: removable(
    'It tells Windows Search of the profile.',
    'Without it, search may not cover new profiles, or may keep the entries of deleted ones.',
  ),
  SyncCenter: removable(
    'It sets up Sync Center, which Offline Files uses.',
    'Without it, Offline Files may not sync. Session hosts rarely use them.',
  ),
  GamesUX: removable(
    'It sets up Games Explorer.',
    'Without it, Games Explorer may not work, which a session host does not need.',
  ),
  WinBio: removable(
    'It looks after the user’s biometric enrolments.',
    'Without it, fingerprint and face data may outlast a deleted profile.',
  ),
  SettingProfileHandler: removable(
    'It prepares the syncing of settings between devices.',
    'Without it, settings may not roam through a Microsoft or Entra account.',
  ),
  SyncRootsProfileHandler: removable(
    'It looks after the folders of cloud storage such as OneDrive.',
    'Without it, their registrations may outlast a deleted profile.',
  ),
  TDL: removable(
    'It belonged to the tile data service, which left Windows in version 1809.',
    'Where that service is gone, removing it has no side effect, and stops its events 1534.',
  ),
  GPSvc: needed(
    'It keeps Group Policy’s record of the user in step with the profile.',
    'Without it, policy may be skipped as already applied.',
  ),
  AppMgmt: needed(
    'It keeps track of software that Group Policy installs for the user.',
    'Without it, that software may not be installed again in a new profile.',
  ),
  AppxPnf: needed(
    'It keeps track of the user’s packaged apps.',
    'Without it, the Start menu and other packaged apps may break.',
  ),
  SHACCT: needed(
    'It keeps the shell’s record of the account.',
    'Without it, account pictures and the logon screen’s list may go stale.',
  ),
  CloudStore: needed(
    'It prepares the store in which the shell keeps Start’s layout.',
    'Without it, the Start menu may reset or break.',
  ),
  DeviceMgmt: needed('It tells device management of the user.', 'Without it, a user’s MDM policy may not apply.'),
  IdentityProfileHandler: needed(
    'It looks after the user’s connected identities.',
    'Without it, single sign-on may fail.',
  ),
  MSA: needed('It looks after the user’s Microsoft account.', 'Without it, signing in to apps may fail.'),
  CandidateAccountManager: needed(
    'It looks after accounts that wait to be connected.',
    'The effect of removing it is not known.',
  ),
  GlobUserSettingsProfileCleanup: needed(
    'It clears the language settings of a deleted profile.',
    'Without it, those settings stay behind.',
  ),
};

const unknownHandler = needed(
  'Jumpbench does not know this handler. The probe profile-handlers shows its DLL, and so its vendor.',
  'Ask its vendor before you remove it.',
);

export function aboutHandler(name: string): KnownHandler {
  return Object.entries(known).find(([one]) => one.toLowerCase() === name.toLowerCase())?.[1] ?? unknownHandler;
}
