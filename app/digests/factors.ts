// The things that bad cases can share, and how each is said.

import { address, host, path, product, say, term } from '../core/report/phrase';
import type { Phrase, TextValue } from '../core/report/value';
import type { Factor } from '../sources/monitor/facts';

export const factors: Record<Factor, { name: string; place: string; kind(level: string): TextValue }> = {
  machine: { name: 'Machine', place: 'on the machine', kind: host },
  hypervisor: { name: 'Hypervisor host', place: 'on the hypervisor host', kind: host },
  group: { name: 'Delivery group', place: 'in the delivery group', kind: path },
  catalog: { name: 'Catalog', place: 'in the catalog', kind: path },
  version: { name: 'VDA version', place: 'with VDA version', kind: product },
  clientVersion: { name: 'Client version', place: 'with client version', kind: product },
  gateway: { name: 'Gateway', place: 'through the gateway', kind: (level) => (level ? address(level) : term('none')) },
  storefront: { name: 'StoreFront server', place: 'from the StoreFront server', kind: host },
  hour: { name: 'Hour', place: 'in the hour from', kind: term },
};

export const placeOf = ({ factor, level }: { factor: Factor; level: string }): Phrase =>
  level === '' ? ['without a gateway'] : say`${[factors[factor].place]} ${factors[factor].kind(level)}`;
