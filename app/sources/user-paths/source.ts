import { z } from 'zod';
import { UsageError } from '../../core/errors';
import { unreadParts } from '../../core/evidence/unread';
import { field } from '../../core/report/value';
import { defineCollector } from '../../core/sources/collector';
import { bareName } from '../event-log/logon/identity';
import { userParameter } from '../event-log/parameters';
import { onRoles } from '../host/roles';
import { listedPaths } from './path-list';

/** `error` is the name of a .NET SocketError, with TimedOut for the probe's own deadline, or else empty. */
const addressSchema = z.object({ address: field('address'), error: field('product'), durationMs: z.number() });

const factsSchema = z.object({
  port: z.number(),
  /** The host's, in lower case. */
  domain: field('host'),
  paths: z.array(
    z.object({
      server: field('host'),
      setting: field('product'),
      path: field('path'),
      userCount: z.number(),
      users: z.array(field('user')),
    }),
  ),
  /** Null in Constrained Language Mode, which has no sockets. */
  servers: z
    .array(z.object({ name: field('host'), lookupError: field('product'), addresses: z.array(addressSchema) }))
    .nullable(),
  unread: unreadParts('directory', 'user', 'folders', 'The paths in the registry', 'The DNS domain'),
});

export type PathFacts = z.infer<typeof factsSchema>;
export type TriedServer = NonNullable<PathFacts['servers']>[number];

export default defineCollector({
  id: 'user-paths',
  title: 'Users’ file servers',
  description: 'Whether the servers of home, profile, redirected-folder and FSLogix paths answer the host.',
  script: 'Test-UserPath.ps1',
  scope: 'host',
  effect: 'reads',
  healthCheck: onRoles('VDA'),
  parameters: z.object({
    user: userParameter,
    paths: field('path').default('').meta({ kind: 'path', description: 'UNC paths to try, separated by semicolons' }),
    list: field('path')
      .default('')
      .meta({ kind: 'path', input: 'list', description: 'A file of paths, or a CSV export of users' }),
    'deadline-ms': z.coerce
      .number()
      .int()
      .min(100)
      .max(30_000)
      .default(2500)
      .meta({ description: 'Milliseconds to wait for a server' }),
    port: z.coerce.number().int().min(1).max(65_535).default(445).meta({ description: 'The port of SMB' }),
  }),
  facts: factsSchema,
  async prepare(given, { readText }) {
    const [typed, listed] = [
      listedPaths(given.paths.replaceAll(';', '\n')),
      given.list ? listedPaths(await readText(given.list)) : [],
    ];
    if (given.paths && typed.length === 0)
      throw new UsageError(`"${given.paths}" is not a UNC path. Write it as \\\\server\\share.`);
    if (given.list && listed.length === 0)
      throw new UsageError(`${given.list} holds no UNC path. Export HomeDirectory and ProfilePath with the users.`);
    const paths = JSON.stringify({ paths: [...typed, ...listed] });
    return { Account: bareName(given.user), Given: paths, DeadlineMs: given['deadline-ms'], Port: given.port };
  },
  async collect({ run, runHere, record }, values) {
    // A remote session cannot reach the directory. If this machine cannot either, the host is asked without it.
    const directory = values.Account ? await runHere({ ...values, Directory: 'Only' }) : null;
    record(await run(factsSchema, { ...values, Directory: directory ?? '' }));
  },
  offline: (values) => ({ values }),
});
