import { advice } from '../../core/report/remedy';

export const remedies = {
  register: advice(
    'register-machine',
    'Find out why the machine does not register',
    'Run the probe vda on it, which checks its side: the service, its controllers, DNS, the clock and the domain trust.',
    'If it does not answer at all, look at its console on the hypervisor, and restart it.',
  ),
  fault: advice(
    'clear-machine-fault',
    'Look at the machine on its hypervisor',
    'Open its console, and the hypervisor’s log of its last start. With PVS, check that it can reach its vDisk.',
    'Once it registers again, take it out of maintenance mode if the broker put it there.',
  ),
  capacity: advice(
    'add-capacity',
    'Make a machine available in the delivery group',
    'Fix its unregistered machines, and take those that are ready out of maintenance mode.',
    'If they are all full, start or add machines, and check Autoscale’s schedule and buffer.',
  ),
  session: advice(
    'end-stuck-session',
    'End the session',
    'Ask the user first: what they have not saved in it is lost. Then log it off in Director or Studio.',
    'If it stays, end its processes on the machine. If that fails too, put the machine in maintenance mode, and restart it when the others have left.',
  ),
  controller: advice(
    'mend-controller',
    'Restore the controller or its database connection',
    'Check that the controller is on and that the Citrix Broker Service runs.',
    'Run the probe citrix-events on it, which shows when it lost the database, and whether the Local Host Cache took over.',
  ),
  hypervisor: advice(
    'mend-hypervisor-connection',
    'Repair the hypervisor connection',
    'Test the connection under Hosting in Studio. A changed password or a renewed certificate of the hypervisor is the usual cause.',
  ),
  licence: advice(
    'mend-licensing',
    'Fix the site’s licensing before it expires',
    'Check that the licence server runs, and that the controllers reach it on its ports.',
    'In Citrix Licensing Manager, check that it is registered with Citrix Cloud and has reached it lately.',
  ),
};
