// What a VDA needs of itself, with the likeliest causes of a failure first.

import { uniqueBy } from '../../core/collections';
import { oneReading } from '../../core/judging/basis';
import { check, isProblem } from '../../core/judging/check';
import type { FindingDraft } from '../../core/report/finding';
import { address, counted, host, identifier, listed, path, product, say } from '../../core/report/phrase';
import { lastPart } from '../../digests/clues';
import type { Machine } from '../../sources/vda/source';
import { nameFinding } from './controller-checks';
import { isOpen } from './firewall';
import { remedies } from './remedies';

const sessionPorts = [1494, 2598];

function installation({ hasAgentFile, agentFile, version }: Machine): FindingDraft {
  const one = check('vda-installation', 'Installation');
  return hasAgentFile
    ? one.ok(oneReading, [product(version)], say`The VDA ${product(version)} is installed`)
    : one.problem('critical', remedies.repair, { brief: 'Agent missing', title: say`${path(agentFile)} is missing` });
}

function services({ services: all, isServer, trust }: Machine): FindingDraft {
  const one = check('vda-service', 'Services');
  // A desktop starts Remote Desktop Services when it needs them, and only a domain's member runs Netlogon.
  const idle = [...(isServer ? [] : ['TermService']), ...(trust === 'no-domain' ? ['Netlogon'] : [])];
  const stopped = all.filter(({ name, isRunning }) => !isRunning && !idle.includes(name));
  return stopped.length === 0
    ? one.ok({ count: all.length, noun: 'service' }, 'Running', 'The services that registration needs are running')
    : one.problem('critical', remedies.service, {
        brief: 'Stopped',
        title: say`Not running: ${listed(stopped.map(({ name }) => product(name)))}`,
      });
}

function trust(machine: Machine): FindingDraft {
  const one = check('vda-trust', 'Domain trust');
  if (machine.trust === 'sound') return one.ok(oneReading, 'Sound', 'The domain trusts the machine');
  if (machine.trust === 'broken')
    return one.problem('critical', remedies.trust, {
      brief: 'Broken',
      title: 'The machine’s trust with its domain is broken',
    });
  if (machine.trust === 'no-domain')
    return one.problem('warning', remedies.trust, {
      brief: 'No domain',
      title: 'The machine is in no domain',
      reason: 'Ignore this if its catalog is meant to be outside Active Directory.',
    });
  return one.unknown(
    'The domain trust is not known',
    'The test needs Windows PowerShell and an administrator.',
    'Run Test-ComputerSecureChannel there, elevated.',
  );
}

function comServers({ comServers: all }: NonNullable<Machine['inside']>, isRegistered: boolean): FindingDraft {
  const missing = uniqueBy(
    all.filter(({ exists }) => !exists),
    ({ file }) => file.toLowerCase(),
  );
  const one = check('com-server-missing', 'COM servers');
  if (all.length === 0) return one.notApplicable('None', 'No Citrix COM server is registered');
  if (!missing[0])
    return one.ok(
      { count: all.length, noun: 'COM server' },
      'All there',
      say`Each of ${counted(all.length, 'Citrix COM server')} has its file`,
    );
  return one.problem(isRegistered ? 'warning' : 'critical', remedies.repair, {
    brief: 'File missing',
    title: say`A COM class is registered for ${listed(missing.map(({ file }) => product(lastPart(file))))}, and the file is missing`,
    reason: say`The class ${product(missing[0].id)} names ${path(missing[0].file)}. An upgrade can also leave a class behind that nothing uses.`,
  });
}

/** The controller calls back to the address in DNS, which need not be the one that the VDA has now. */
function ownName({ lookup, recorded }: NonNullable<Machine['inside']>, isRegistered: boolean): FindingDraft {
  const [one, name] = [check('vda-dns', 'Own name'), host(lookup.name)];
  const own = lookup.addresses.filter((text) => !text.includes(':'));
  const found = nameFinding(one, lookup);
  const isRight = recorded?.length && recorded.every((text) => own.includes(text));
  if (own.length === 0 || isRight || (recorded === null && isProblem(found))) return found;
  if (recorded === null)
    return one.unknown(
      say`What DNS has for ${name} is not known`,
      'No DNS server could be asked. That needs Windows 8, Server 2012 or later.',
      'Look the name up on a controller.',
    );
  const isReachable = isRegistered || recorded.some((text) => own.includes(text));
  return one.problem(isReachable ? 'warning' : 'critical', remedies.dns, {
    brief: recorded.length > 0 ? 'Stale record' : 'No record',
    title: say`DNS has ${recorded.length > 0 ? listed(recorded.map(address)) : ['no address']} for ${name}, which is at ${listed(own.map(address))}`,
  });
}

/** The controller calls back on the registrar's port, unless the VDA holds a connection open to 443. */
function ports({ inside, firewall, isServer }: Machine, port: number, isRegistered: boolean): FindingDraft[] {
  const [listening, open] = [check('vda-port', 'Ports'), check('vda-firewall', 'Firewall')];
  const needed = [...(isRegistered ? [] : [port]), ...sessionPorts];
  const severity = (shut: number[]) => (shut.includes(port) ? 'critical' : 'warning');
  // A desktop listens for a session only when one is on its way.
  const deaf = needed.filter((one) => inside && !inside.listening.includes(one) && (isServer || one === port));
  const shut = needed.filter((one) => firewall && !isOpen(firewall, one));
  const ofFirewall = !firewall
    ? open.unknown(
        'The firewall’s state is not known',
        'Its settings could not be read.',
        'Run "netsh advfirewall show domainprofile" there.',
      )
    : shut.length > 0
      ? open.problem(severity(shut), remedies.firewall, {
          brief: 'Port shut',
          title: say`Windows Firewall blocks inbound port ${listed(shut.map(identifier))}`,
        })
      : open.ok(
          oneReading,
          firewall.isOn ? 'Open' : 'Off',
          'Windows Firewall allows the controllers’ and the sessions’ ports',
        );
  const ofListeners =
    deaf.length > 0
      ? listening.problem(severity(deaf), remedies.service, {
          brief: 'Not listening',
          title: say`Nothing on the VDA listens on port ${listed(deaf.map(identifier))}`,
        })
      : listening.ok(oneReading, 'Listening', 'The VDA listens on its ports');
  return inside ? [ofFirewall, ofListeners] : [ofFirewall];
}

function timeZone({ redirectsZone, isServer }: Machine): FindingDraft {
  const one = check('vda-time-zone', 'Time zone');
  return redirectsZone || !isServer
    ? one.ok(oneReading, 'Allowed', 'Windows lets a session take its client’s time zone')
    : one.notApplicable('The server’s', 'Sessions keep the server’s time zone', {
        reason: 'The client’s needs the policy "Allow time zone redirection" of Remote Desktop Services.',
      });
}

const constrained = (id: string, name: string): FindingDraft =>
  check(id, name).unknown(
    `${name} could not be checked`,
    'PowerShell runs in Constrained Language Mode there, which forbids the look-up.',
    'Have the probes signed with a certificate that the host trusts.',
  );

export function machineChecks(machine: Machine, port: number, isRegistered: boolean): FindingDraft[] {
  const { inside } = machine;
  return [
    installation(machine),
    services(machine),
    inside ? comServers(inside, isRegistered) : constrained('com-server-missing', 'COM servers'),
    trust(machine),
    ...(machine.trust === 'no-domain'
      ? []
      : [inside ? ownName(inside, isRegistered) : constrained('vda-dns', 'Own name')]),
    ...ports(machine, port, isRegistered),
    timeZone(machine),
  ];
}
