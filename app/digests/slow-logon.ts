/** The event logs and Monitor time the same logons, and are held to the same limit. */
export const slowLogonThreshold = {
  'slow-logon': { default: 20_000, description: 'The time, in ms, from which a logon is slow' },
};
