// All of this is invented.

import type { Sample } from '../../core/sources/sample';
import { sampleHost } from '../../core/sources/sample';
import { exampleCertificates } from '../../sources/certificates/example';
import certificates from '../../sources/certificates/source';

export default [
  {
    id: 'certificates',
    title: 'A gateway without its intermediate certificate',
    gather: () => [
      sampleHost(
        'sample-gateway',
        certificates,
        exampleCertificates('gateway.example.com', 340, 'UNABLE_TO_VERIFY_LEAF_SIGNATURE'),
      ),
      sampleHost('sample-store', certificates, exampleCertificates('store.example.com', 21)),
    ],
  },
] satisfies Sample[];
