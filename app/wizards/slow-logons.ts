import type { Branch, Wizard } from '../core/wizards/wizard';
import { conclusion, monitorSteps, onCause } from './usual/monitor-steps';

const problem = (finding: string, next: string): Branch => ({ finding, outcome: 'problem', next });
const slowIn = (subjects: string[], next: string): Branch => ({ ...problem('slow-logon', next), subjects });

export default {
  id: 'slow-logons',
  symptom: 'Logons are slow',
  description: 'Time every phase of the logon, then follow the longest down to its cause.',
  keywords:
    'profile Group Policy FSLogix home directory login 1534 log on logging on sign in takes long forever minutes welcome screen black screen please wait for local session manager applying settings',
  first: 'who',
  firstWithSite: 'site',
  steps: {
    ...monitorSteps(
      'monitor-slow-logon',
      [
        ...onCause('shared', 'compare-slow-logons'),
        problem('monitor-slow-logon', 'in-monitor'),
        { finding: 'monitor-slow-logon', outcome: 'ok', next: 'quick' },
      ],
      'who',
    ),
    shared: conclusion(
      'The slow logons have something in common',
      'The finding names it, and the phase that grew. Go on to see inside one of those logons.',
      'who',
    ),
    'in-monitor': conclusion(
      'Monitor has a slow logon',
      'It knows the phase, but not what happened in it. Go on to read that from the VDA.',
      'who',
    ),
    quick: conclusion(
      'Monitor has no slow logon',
      'If users still wait, go on to the VDA’s own logs, which also time what comes after Monitor stops.',
      'who',
    ),
    who: {
      type: 'evidence',
      title: 'Who, and where?',
      text: 'If you do not know where the user logged on, choose the whole group. If remoting cannot reach a host, add a copy of its Windows\\System32\\winevt\\Logs folder instead.',
      takes: 'both',
      questions: [
        { parameter: 'user', label: 'User', hint: 'Empty for everyone' },
        { parameter: 'since', label: 'Since', hint: '8h, 7d or 2026-03-02 09:30' },
      ],
      next: 'gather',
    },
    gather: {
      type: 'run',
      title: 'Time the logons',
      text: 'This reads the event logs and FSLogix’s, and changes nothing.',
      on: ['who'],
      probes: [{ id: 'logons' }],
      parameters: ['user', 'since'],
      branches: [
        slowIn(['group-policy', 'citrix-policy'], 'in-policy'),
        slowIn(['policy-scripts', 'logon-script', 'pre-shell'], 'in-scripts'),
        slowIn(['active-setup', 'appx', 'file-associations'], 'in-set-up'),
        problem('fslogix-container', 'container-fault'),
        problem('fslogix-reattach', 'container-fault'),
        slowIn(['profile', 'citrix-profile', 'fslogix', 'fslogix-office', 'folder-redirection'], 'in-profile'),
        problem('slow-logon', 'elsewhere'),
        { finding: 'slow-logon', outcome: 'ok', next: 'not-slow' },
      ],
      unknown: 'no-logon',
    },
    'container-fault': conclusion(
      'FSLogix could not use a container',
      'Its log names the fault. Select the finding for the remedy.',
    ),
    'in-policy': conclusion(
      'Group Policy takes the most time',
      'The waterfall shows which extension. One that takes 21 s, or a multiple of it, is usually waiting for a server that is gone, which the next step can name.',
      'capture',
    ),
    'in-scripts': conclusion(
      'Logon scripts take the most time',
      'The shell waits for them. Let them run beside it, or go on to see whether they wait for a server that is gone.',
      'capture',
    ),
    'in-set-up': conclusion(
      'Creating a new profile takes the most time',
      'Windows does this once for each profile, so a profile that is deleted at logoff is slow every time. Keep profiles, or trim the image.',
    ),
    'not-slow': conclusion(
      'No logon here was slow',
      'If users still wait, the time is spent before the logon or after it: in brokering, in starting a machine, in the connection, or in the application. Director shows the first three.',
    ),
    'no-logon': conclusion(
      'No logon could be timed',
      'Check the user’s name, the hosts and the period. A PVS or MCS machine loses its logs when it restarts, so have the user log on again, and go back to gather before that.',
    ),
    'in-profile': conclusion(
      'Loading the profile takes the most time',
      'The commonest hidden cause is a home or profile server that is off. The next step looks for one.',
      'session-host',
    ),
    elsewhere: conclusion(
      'The event logs do not show the cause',
      'The time is spent in a component that logs no detail, or between the phases. A wait for a server is the first thing to rule out.',
      'session-host',
    ),
    'session-host': {
      type: 'evidence',
      title: 'Where was the slow logon?',
      text: 'The user’s file servers are tried from that host. If remoting cannot reach it, skip to a packet capture.',
      takes: 'hosts',
      questions: [{ parameter: 'paths', label: 'Home or profile path, if you know it', hint: '\\\\server\\share' }],
      next: 'servers',
      skipTo: 'capture',
    },
    servers: {
      type: 'run',
      title: 'Try the user’s file servers',
      text: 'This opens one connection to each server, and sends nothing over it.',
      on: ['session-host'],
      probes: [{ id: 'user-paths' }],
      parameters: ['user', 'paths'],
      branches: [problem('unreachable-server', 'dead-server')],
      unknown: 'capture',
    },
    capture: {
      type: 'evidence',
      title: 'Capture the logon’s packets',
      text: 'A capture shows any server that the logon waits for, whichever setting names it. Run these elevated on the host, and have the user log on between the start and the stop. Then add logon.pcapng.',
      commands: [
        'ipconfig /flushdns',
        'pktmon filter add smb -p 445',
        'pktmon filter add dns -p 53',
        'pktmon start --capture --comp nics --pkt-size 0 --file-name logon.etl',
        'pktmon stop',
        'pktmon etl2pcap logon.etl --out logon.pcapng',
        'pktmon filter remove',
      ],
      takes: 'files',
      next: 'packets',
      skipTo: 'trace',
    },
    packets: {
      type: 'run',
      title: 'Look for unanswered connections',
      text: 'Late answers and refusals are set aside: those servers are alive.',
      on: ['capture'],
      probes: [],
      branches: [problem('unreachable-server', 'dead-server')],
      unknown: 'trace',
    },
    trace: {
      type: 'evidence',
      title: 'Trace the logon',
      text: 'Process Monitor shows what the logon does on the host itself. Run this elevated in another session there, and have the user log on within two minutes. Then add logon.pml.',
      commands: ['Procmon64.exe /AcceptEula /Quiet /NoFilter /Minimized /BackingFile logon.pml /Runtime 120'],
      takes: 'files',
      next: 'handlers',
      skipTo: 'capture-next',
    },
    handlers: {
      type: 'run',
      title: 'Read the trace',
      text: 'This times the profile handlers, and looks for waits on shares and for stalls.',
      on: ['trace', 'gather'],
      probes: [],
      branches: [
        problem('unreachable-server', 'dead-server'),
        problem('slow-share', 'stall'),
        problem('slow-profile-handler', 'slow-handler'),
        problem('trace-stall', 'stall'),
      ],
      unknown: 'compare-next',
    },
    'dead-server': conclusion(
      'The logon waits for a server that never answers',
      'Correct the directory attribute or the setting that names it. Do not shorten TCP’s timers: that hides the wait, and breaks healthy connections on a slow network.',
    ),
    'slow-handler': conclusion(
      'A profile handler is slow',
      'Select the finding to see what it is for, and what would stop working without it.',
    ),
    stall: conclusion('The logon stalls on one call', 'Select the finding for its path and what to check.'),
    'capture-next': conclusion(
      'The next thing to capture is a trace',
      'Take a Process Monitor trace of a slow logon with no filter, by hand or with the probe procmon-capture. Drop it on this window with that host’s event logs.',
    ),
    'compare-next': conclusion(
      'The next thing to capture is a quick logon',
      'No one thing stands out in this trace. Trace a quick logon in the same way, and set the two against each other on Compare: that ranks what explains the difference.',
    ),
  },
} satisfies Wizard;
