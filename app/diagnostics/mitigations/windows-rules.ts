import type { Settings, StatusName } from '../../sources/speculation-control/settings';
import type { Assessment, Lack, Speedups } from './assessment';
import type { WindowsFamily } from './families';

/** What the rules need to know of one family. Undefined is "not said". */
interface Signs {
  affected: boolean | undefined;
  enabled: boolean | undefined;
  inWindows?: boolean | undefined;
  inMicrocode?: boolean | undefined;
}

const vulnerable = (lacks: Lack, reason: string): Assessment => ({ state: 'vulnerable', lacks, reason: [reason] });

const unreported: Assessment = {
  state: 'unknown',
  reason: [
    'Windows reports nothing about this vulnerability. Windows, or the module that printed this, may be older than it.',
  ],
  nextStep: ['Install the latest Windows update, and run the mitigations probe on the host.'],
};

function assess({ affected, enabled, inWindows, inMicrocode }: Signs): Assessment {
  if (affected === false) return { state: 'not-affected', reason: ['The CPU does not have this flaw.'] };
  if (enabled) return { state: 'mitigated', reason: ['The kernel reports that the mitigation is on.'] };
  if (affected === undefined) return unreported;
  if (inWindows === false)
    return vulnerable('windows-update', 'This Windows lacks the update that brings the mitigation.');
  if (inMicrocode === false)
    return vulnerable(
      'microcode',
      'The mitigation needs CPU microcode that the firmware or hypervisor does not provide.',
    );
  return enabled === false
    ? vulnerable('setting', 'The CPU is affected, and the mitigation is available but off.')
    : unreported;
}

function fromStatus({ statuses }: Settings, name: StatusName): Assessment {
  const status = statuses[name];
  if (!status) return unreported;
  const inMicrocode = status !== 'MITIGATION_UNSUPPORTED';
  return assess({ affected: status !== 'HARDWARE_IMMUNE', enabled: status.startsWith('MITIGATED'), inMicrocode });
}

function spectreV2({ flags }: Settings): Assessment {
  const inMicrocode = flags.BTIDisabledByNoHardwareSupport ? false : flags.BTIHardwarePresent;
  return assess({
    affected: true,
    enabled: flags.BTIWindowsSupportEnabled,
    inWindows: flags.BTIWindowsSupportPresent,
    inMicrocode,
  });
}

function meltdown({ flags }: Settings): Assessment {
  // The kernel can require the shadow of a CPU that is immune to Meltdown itself, for other reasons.
  const immune = flags.RdclHardwareProtected && !flags.KVAShadowWindowsSupportEnabled;
  const affected = immune ? false : flags.KVAShadowRequired;
  return assess({
    affected,
    enabled: flags.KVAShadowWindowsSupportEnabled,
    inWindows: flags.KVAShadowWindowsSupportPresent,
  });
}

function mmio({ flags }: Settings): Assessment {
  const parts = [flags.SBDRSSDPHardwareVulnerable, flags.FBSDPHardwareVulnerable, flags.PSDPHardwareVulnerable];
  const affected = parts.includes(true) ? true : parts.includes(undefined) ? undefined : false;
  return assess({
    affected,
    enabled: flags.FBClearWindowsSupportEnabled,
    inWindows: flags.FBClearWindowsSupportPresent,
  });
}

function branchHistory({ flags }: Settings): Assessment {
  if (flags.BhbDisabledNoHardwareSupport && !flags.BhbEnabled) {
    return {
      state: 'unknown',
      reason: ['The mitigation is off for lack of hardware support, which an unaffected CPU would also report.'],
      nextStep: ['Look the CPU up in its maker’s list for CVE-2022-0001, and update the firmware if it is affected.'],
    };
  }
  return assess({ affected: flags.BhbDisabledSystemPolicy || undefined, enabled: flags.BhbEnabled });
}

function branchConfusion(settings: Settings): Assessment {
  // On Intel, Microsoft's module prints HARDWARE_IMMUNE when the microcode for Spectre variant 2 is missing.
  if (settings.statuses.BranchConfusionStatus === 'HARDWARE_IMMUNE' && settings.flags.BTIHardwarePresent === false) {
    return {
      state: 'unknown',
      reason: [
        'It is reported as immune, but that is also what a CPU without the Spectre variant 2 microcode reports.',
      ],
      nextStep: ['Update the firmware, then check again.'],
    };
  }
  return fromStatus(settings, 'BranchConfusionStatus');
}

export function assessWindows(settings: Settings): Record<WindowsFamily, Assessment> {
  const { flags } = settings;
  return {
    meltdown: meltdown(settings),
    'spectre-v2': spectreV2(settings),
    ssb: assess({
      affected: flags.SSBDHardwareVulnerable,
      enabled: flags.SSBDWindowsSupportEnabledSystemWide,
      inWindows: flags.SSBDWindowsSupportPresent,
      inMicrocode: flags.SSBDHardwarePresent,
    }),
    l1tf: assess({
      affected: flags.L1TFHardwareVulnerable,
      enabled: flags.L1TFWindowsSupportEnabled,
      inWindows: flags.L1TFWindowsSupportPresent,
    }),
    mds: assess({
      affected: flags.MDSHardwareVulnerable,
      enabled: flags.MDSWindowsSupportEnabled,
      inWindows: flags.MDSWindowsSupportPresent,
    }),
    mmio: mmio(settings),
    bhi: branchHistory(settings),
    'branch-confusion': branchConfusion(settings),
    gds: fromStatus(settings, 'GdsStatus'),
    srso: fromStatus(settings, 'SrsoStatus'),
    'divide-by-zero': fromStatus(settings, 'DivideByZeroStatus'),
    rfds: fromStatus(settings, 'RfdsStatus'),
  };
}

export function windowsSpeedups({ flags }: Settings): Speedups {
  return { pcid: flags.KVAShadowPcidEnabled, retpoline: flags.BTIKernelRetpolineEnabled };
}
