import { z } from 'zod';
import { UsageError } from '../../core/errors';
import { unreadParts } from '../../core/evidence/unread';
import { field } from '../../core/report/value';
import { defineCollector } from '../../core/sources/collector';
import { httpParameters } from '../../core/sources/http';

const certificateSchema = z.object({
  subject: field('path'),
  issuer: field('path'),
  startsAt: field('time'),
  endsAt: field('time'),
});

const endpointSchema = z.object({
  /** As host:port. */
  address: field('address'),
  /** Its own certificate first. Empty where a binding names one that the store does not have. */
  chain: z.array(certificateSchema),
  names: z.array(field('path')),
  /** Null for a binding, of which only the dates are read. */
  served: z.object({ fitsName: z.boolean(), distrust: field('product').nullable() }).nullable(),
});

const facts = z.object({
  now: field('time'),
  /** Null on Linux. */
  endpoints: z.array(endpointSchema).nullable(),
  /** On StoreFront: its own address, and those of its gateways and controllers. */
  inUse: z.array(field('address')).optional(),
  unread: unreadParts('The bindings', 'The certificate', 'The addresses that StoreFront uses'),
});
export type Certificates = z.infer<typeof facts>;
export type Endpoint = z.infer<typeof endpointSchema>;

export default defineCollector({
  id: 'certificates',
  title: 'Certificates',
  description:
    'The certificates that are bound on a Windows host or served at an https:// address, and when they expire.',
  scope: 'host',
  effect: 'reads',
  script: 'Get-BoundCertificate.ps1',
  takesUrls: true,
  parameters: httpParameters.pick({ wait: true }),
  facts,
  prepare({ wait }, { urls }) {
    const plain = urls.find(({ protocol }) => protocol !== 'https:');
    if (plain) throw new UsageError(`${plain.origin} has no certificate. Give an address that starts with https://.`);
    return wait;
  },
  async collect(context, waitS) {
    if (!context.isOverHttp) return context.record(await context.run(facts));
    const { chain, names, ...served } = await context.handshake(1000 * waitS);
    const address = `${context.url.hostname}:${context.url.port || 443}`;
    context.record({ now: new Date().toISOString(), endpoints: [{ address, chain, names, served }] });
  },
  offline: () => ({ values: {} }),
});
