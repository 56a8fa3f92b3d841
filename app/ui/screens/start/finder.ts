// All that the search can find. It is loaded when the admin first types.

import { createSearch, type Searchable, searchableOf } from '../../../core/search';
import type { KeptRun } from '../../../engine/api';
import { localTime } from '../../common/names';
import { goTo, useApp } from '../../state/app-state';
import { call } from '../../state/engine';
import { checkHealth, showSample } from '../../state/everyday';
import { openPaths } from '../../state/results';
import { checkSite, siteName } from '../../state/sites';
import { findUser } from '../../state/users';
import { helpPages } from '../help/pages';

export interface Found extends Searchable {
  kind: 'Symptom' | 'Task' | 'Host' | 'User' | 'Past run' | 'Sample' | 'Help';
  note?: string;
  open(): unknown;
}

const mostOfAKind = 5;

function tasksAndSymptoms(): Found[] {
  const { catalogue, stored } = useApp.getState();
  const task = (title: string, keywords: string, open: Found['open']): Found => ({
    kind: 'Task',
    title,
    keywords,
    open,
  });
  return [
    task('Health check', 'hosts fleet disk space full services reboot', () => checkHealth()),
    task('Compare two hosts, groups or snapshots', 'slower than difference before after', () => goTo('compare')),
    task('Run probes', 'CPU mitigations protected benchmark', () => goTo('run')),
    task('Add a site or hosts', 'controller DaaS import', () => goTo('hosts')),
    ...stored.sites.map((site) => task(`Morning check of ${siteName(site)}`, 'daily', () => checkSite(site))),
    ...catalogue.wizards.map(
      (one): Found => ({
        ...searchableOf(one),
        kind: 'Symptom',
        note: one.description,
        open: () => goTo('wizard', { wizardId: one.id }),
      }),
    ),
  ];
}

const runEntry = ({ name, headline, createdAt, sources, path }: KeptRun): Found => ({
  kind: 'Past run',
  title: name || headline,
  note: localTime(createdAt),
  text: `${localTime(createdAt)} ${sources.slice(0, 20).join(' ')}`,
  open: () => openPaths([path]),
});

/** A host's name is no prose, so any part of it will do. */
function hostsLike(text: string): Found[] {
  const { hosts, sites } = useApp.getState().stored;
  const names = new Set(
    [...hosts, ...sites, ...sites.flatMap(({ roster }) => roster.machines)].map(({ address }) => address),
  );
  return [...names]
    .filter((name) => text.length > 2 && name.toLowerCase().includes(text.toLowerCase()))
    .map((name) => ({ kind: 'Host', title: name, open: () => goTo('host', { hostName: name }) }));
}

/** Any few words could be a name, and only the site knows. */
const usersLike = (text: string): Found[] =>
  /^\S+(\s+\S+){0,2}$/.test(text)
    ? useApp.getState().stored.sites.map((site) => ({
        kind: 'User',
        title: `Find the user “${text}”`,
        note: `In ${siteName(site)}`,
        open: () => findUser(site.address, text),
      }))
    : [];

export async function createFinder(): Promise<(query: string) => Found[]> {
  const samples = useApp.getState().catalogue.samples.filter(({ description }) => description);
  const first = createSearch(tasksAndSymptoms());
  const inRuns = createSearch((await call('listRuns', undefined)).map(runEntry));
  const inHelp = createSearch(
    helpPages().map(
      ({ id, title, help }): Found => ({
        kind: 'Help',
        title,
        text: help,
        open: () => goTo('help', { helpTopic: id }),
      }),
    ),
  );
  const inSamples = createSearch(
    samples.map(
      ({ id, title, description }): Found => ({
        kind: 'Sample',
        title: `Sample: ${title}`,
        note: description,
        open: () => showSample(id),
      }),
    ),
  );
  return (given) => {
    const query = given.trim();
    const [symptoms, hosts, users] = [first(query), hostsLike(query), usersLike(query)];
    // What is plainly an account goes before a symptom that has a word of it.
    const leading = /[\\@]/.test(query) ? [users, hosts, symptoms] : [symptoms, hosts, users];
    const others = /sample/i.test(query) ? [inSamples, inRuns, inHelp] : [inRuns, inHelp, inSamples];
    return [...leading, ...others.map((search) => search(query))].flatMap((found) => found.slice(0, mostOfAKind));
  };
}
