// What an ICA file asks the client for, and where it contradicts itself.
import { groupBy } from '../core/collections';
import type { FindingDraft } from '../core/report/finding';
import { formatPhrase } from '../core/report/format';
import { freeText, identifier, path, percent, product, say } from '../core/report/phrase';
import type { Remedy } from '../core/report/remedy';
import type { Phrase } from '../core/report/value';
import {
  applicationOf,
  overriddenBy,
  ownSettings,
  type Setting,
  settingNamed,
  settingsInForce,
} from '../sources/ica/settings';

export const correctIca: Remedy = {
  id: 'correct-ica',
  title: 'Correct the setting at its source',
  steps: [
    'StoreFront writes a new launch file each time. Change the store’s App_Data\\default.ica, or the headers that the website’s script sends.',
    'Propagate the change to the server group.',
  ],
  belongsInImage: false,
};

const [fullScreen, longestClientName] = [4_294_967_295, 20];

function windowOf(settings: Setting[]) {
  const [width = 0, height = 0, share = 0] = ['DesiredHRES', 'DesiredVRES', 'ScreenPercent'].map(
    (name) => Number(settingNamed(settings, name)?.value) || 0,
  );
  const isSeamless = /^(on|true|yes|1)$/i.test(settingNamed(settings, 'TWIMode')?.value ?? '');
  return { width, height, share, isSeamless, isFixed: width > 0 && height > 0 && width !== fullScreen };
}

export function describeWindow(settings: Setting[]): Phrase {
  const { width, height, share, isSeamless, isFixed } = windowOf(settings);
  if (isSeamless) return ['seamless windows'];
  if (share > 0) return say`a window of ${percent(share)} of the screen`;
  if (isFixed) return say`a window of ${identifier(width)} × ${identifier(height)}`;
  return [width === fullScreen ? 'the full screen' : 'a window of the client’s default size'];
}

function contradictionsInForce(file: string, settings: Setting[]): FindingDraft[] {
  const { width, height, share, isSeamless, isFixed } = windowOf(settings);
  const named = (name: string): Setting | undefined => settingNamed(settings, name);
  const [clientName, application] = [named('ClientName'), applicationOf(settings)];
  const hasSection = settings.some(({ section }) => section.toLowerCase() === application.toLowerCase());
  const repeats = [
    ...groupBy(settingsInForce(settings), ({ section, key }) => `${section}\n${key}`.toLowerCase()).values(),
  ].filter((own) => new Set(own.map(({ value }) => value.toLowerCase())).size > 1);

  const faults: [Setting | false | undefined, Phrase, corrected: string | null][] = [
    [
      isSeamless && isFixed && named('TWIMode'),
      say`The size ${identifier(width)} × ${identifier(height)} has no effect, because the launch is seamless`,
      'TWIMode=Off',
    ],
    [
      !isSeamless && isFixed && share > 0 && named('ScreenPercent'),
      ['It sets both a fixed size and a share of the screen'],
      'ScreenPercent=0',
    ],
    [
      width > 0 !== height > 0 && named(width > 0 ? 'DesiredHRES' : 'DesiredVRES'),
      ['It sets only one of the width and the height'],
      `DesiredHRES=${width || 1024}\nDesiredVRES=${height || 768}`,
    ],
    [share > 100 && named('ScreenPercent'), ['Its share of the screen is over 100%'], 'ScreenPercent=100'],
    [
      Number(clientName?.value.length) > longestClientName && clientName,
      ['The client name is cut at 20 characters'],
      `ClientName=${clientName?.value.slice(0, longestClientName)}`,
    ],
    [
      !hasSection && settings.find(({ key }) => key === application),
      say`It names the application ${freeText(application)}, and has no section of that name`,
      `[${application}]`,
    ],
    ...repeats.map(([first, ...others]): [Setting | undefined, Phrase, string] => [
      others.at(-1),
      say`${product(first.key)} is set twice, to different values`,
      `${first.key}=${first.value}`,
    ]),
  ];
  return faults.flatMap(([setting, title, corrected]) =>
    setting
      ? {
          ...{
            id: 'ica-contradiction',
            check: ['ICA settings'],
            subject: setting.key === application ? freeText(application) : product(setting.key),
            outcome: 'problem',
            severity: 'warning',
            brief: ['Contradiction'],
            title,
          },
          remedy: { id: correctIca.id, parameters: {} },
          code: {
            file: path(file),
            line: setting.line,
            excerpt: freeText(`${setting.key}=${setting.value}`),
            corrected: corrected === null ? null : freeText(corrected),
          },
        }
      : [],
  );
}

export function contradictions(file: string, settings: Setting[]): FindingDraft[] {
  const common = contradictionsInForce(file, settings);
  const isNew = ({ title }: FindingDraft): boolean =>
    !common.some((one) => formatPhrase(one.title) === formatPhrase(title));
  const particular = [...groupBy(ownSettings(settings), ({ section }) => section)].flatMap(([application, own]) =>
    contradictionsInForce(file, overriddenBy(settings, own))
      .filter(isNew)
      .map((finding) => ({ ...finding, title: say`${freeText(application)}: ${finding.title}` })),
  );
  return [...common, ...particular];
}
