// What a file can leave open. A warning of that ends with the option that sets it, and the window has a button in its place.

export const settingHints = {
  timeZone: '--timezone sets it.',
  dateOrder: '--date-order sets it.',
  encoding: 'If names look wrong, --encoding sets it.',
};
export type OpenSetting = keyof typeof settingHints;

export const settingIn = (warning: string): OpenSetting | undefined =>
  (Object.keys(settingHints) as OpenSetting[]).find((setting) => warning.endsWith(settingHints[setting]));

/** How to send a password over plain HTTP all the same. */
export const plainHttpHints = {
  command: 'To send it all the same, add --param allow-http=yes.',
  window: 'To send it all the same, turn on "Allow its password over plain HTTP".',
};
