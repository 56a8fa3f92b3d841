import type { Wizard } from '../core/wizards/wizard';
import { onNoFault, onProblem } from '../core/wizards/wizard';

export default {
  id: 'expiry',
  symptom: 'A certificate or licence error',
  description: 'See an address’s certificate and when it expires, and whether the site is licensed.',
  keywords:
    'SSL TLS error 61 59 70 expired untrusted issuer chain intermediate license grace activation LAS certificate you have not chosen to trust remote desktop RDS licence licensing ssl security certificate expiring no servers available to provide',
  first: 'address',
  steps: {
    address: {
      type: 'evidence',
      title: 'Give the address that users open',
      text: 'Choose the gateway or StoreFront. Skip this if the error is about a licence.',
      takes: 'nothing',
      address: { label: 'Address', hint: 'https://storefront.example.com' },
      samples: ['certificates'],
      skipTo: 'site',
      next: 'certificate',
    },
    certificate: {
      type: 'run',
      title: 'Read its certificate',
      text: 'This makes a TLS handshake, and sends nothing over that connection.',
      on: ['address'],
      probes: [{ id: 'certificates' }],
      branches: [
        ...onProblem('trust', 'certificate-trust'),
        ...onProblem('ending', 'certificate-expiry'),
        onNoFault('site'),
      ],
    },
    trust: {
      type: 'conclusion',
      title: 'The certificate is not trusted',
      text: 'The finding says whether it is the name or the chain. Behind a load balancer, try each server too.',
      next: null,
    },
    ending: {
      type: 'conclusion',
      title: 'A certificate has expired, or soon will',
      text: 'Renew it, and bind the new one on every server that has the old one.',
      next: null,
    },
    site: {
      type: 'evidence',
      title: 'Choose a controller',
      text: 'The site knows whether it is licensed.',
      takes: 'hosts',
      isOfSite: true,
      skipTo: null,
      next: 'licence',
    },
    licence: {
      type: 'run',
      title: 'Read the site’s licensing',
      text: 'This reads the site, and changes nothing.',
      on: ['site'],
      probes: [{ id: 'site' }],
      branches: [
        ...onProblem('unlicensed', 'licence-grace', 'licence-state', 'licence-expiry'),
        { finding: 'licence-grace', outcome: 'ok', next: 'none' },
      ],
      despite: [
        'machine-unregistered',
        'machine-fault',
        'machine-load',
        'group-no-capacity',
        'stuck-session',
        'hypervisor-connection',
      ],
    },
    unlicensed: {
      type: 'conclusion',
      title: 'The site has a licensing problem',
      text: 'The finding says how long is left, if the site knows.',
      next: null,
    },
    none: {
      type: 'conclusion',
      title: 'The site is licensed',
      text: 'If the message names Remote Desktop, it is about Microsoft’s licences. The probe events shows those errors on the session host.',
      next: null,
    },
  },
} satisfies Wizard;
