import type * as schedule from './schedule';

/** A run that only reads files loads none of the code for shells and HTTP. */
export const collectFromHosts: typeof schedule.collectFromHosts = async (hosts, ...others) =>
  hosts.length > 0 ? (await import('./schedule')).collectFromHosts(hosts, ...others) : [];
