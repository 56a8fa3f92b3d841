import { useApp } from '../../state/app-state';
import overview from './overview.md?raw';

export interface HelpPage {
  id: string;
  title: string;
  /** Markdown. */
  help: string;
}

const manualFiles = import.meta.glob<string>(['../../../../docs/*.md', '!**/{architecture,testing,performance}.md'], {
  eager: true,
  query: '?raw',
  import: 'default',
});

export const manual: HelpPage[] = Object.entries(manualFiles).map(([path, help]) => ({
  id: path.replace(/.*\//, ''),
  title: `Manual: ${/^# (.*)/.exec(help)?.[1]}`,
  help,
}));

const byTitle = (a: HelpPage, b: HelpPage): number => a.title.localeCompare(b.title);

export const helpPages = (): HelpPage[] => [
  { id: 'overview', title: 'Using Jumpbench', help: overview },
  ...useApp.getState().catalogue.diagnostics.toSorted(byTitle),
  ...manual.toSorted(byTitle),
];
