// What a file can leave open. A warning of that ends with the option that sets it, and the window has a button in its place.

export const settingHints = {
  timeZone: '--timezone sets it.',
  dateOrder: '--date-order sets it.',
  encoding: 'If names look wrong, --encoding sets it.',
};
export type OpenSetting = keyof typeof settingHints;

export const settingIn = (warning: string): OpenSetting | undefined =>
  (Object.keys(settingHints) as OpenSetting[]).find((setting) => warning.endsWith(settingHints[setting]));

/** Other advice that names an option, and what the window says in its place. */
export const optionHints = {
  plainHttp: {
    command: 'To send it all the same, add --param allow-http=yes.',
    window: 'To send it all the same, turn on "Allow its password over plain HTTP".',
  },
  mapping: { command: 'If that is wrong, --mapping sets them.', window: 'If that is wrong, select Columns.' },
};

export const inWindowWords = (text: string): string =>
  Object.values(optionHints).reduce((words, { command, window }) => words.replace(command, window), text);
