// The REST API's objects, as the facts of a site. It leaves out a field that is empty.

import { z } from 'zod';
import type { Machine, Session } from './facts';

const orNull = <Type>(schema: z.ZodType<Type>) => schema.nullish().transform((value) => value ?? null);
const [text, flag, amount] = [orNull(z.string()), orNull(z.boolean()), orNull(z.number())];
const named = z.object({ Name: text }).nullish();

export const restMachine = z
  .object({
    DnsName: text,
    Name: text,
    DeliveryGroup: named,
    MachineCatalog: named,
    Tags: orNull(z.array(z.string())),
    AgentVersion: text,
    OSType: text,
    RegistrationState: text,
    PowerState: text,
    FaultState: text,
    SummaryState: text,
    WindowsConnectionSetting: text,
    SessionSupport: text,
    AllocationType: text,
    InMaintenanceMode: flag,
    MaintenanceModeReason: text,
    Hosting: z
      .object({ HostingServerName: text, ImageOutOfDate: flag, FormattedLastHostingUpdateTime: text })
      .nullish(),
    LoadIndex: amount,
    SessionCount: amount,
    LastDeregistrationReason: text,
    FormattedLastDeregistrationTime: text,
  })
  .transform(
    (one): Machine => ({
      name: one.DnsName || (one.Name ?? ''),
      group: one.DeliveryGroup?.Name ?? '',
      catalog: one.MachineCatalog?.Name ?? null,
      tags: one.Tags ?? [],
      version: one.AgentVersion,
      os: one.OSType,
      hypervisorHost: one.Hosting?.HostingServerName ?? null,
      registration: one.RegistrationState,
      power: one.PowerState,
      fault: one.FaultState,
      summary: one.SummaryState,
      logonMode: one.WindowsConnectionSetting,
      sessionSupport: one.SessionSupport,
      allocation: one.AllocationType,
      inMaintenance: one.InMaintenanceMode,
      maintenanceReason: one.MaintenanceModeReason,
      hasOldImage: one.Hosting?.ImageOutOfDate ?? null,
      loadIndex: one.LoadIndex,
      sessionCount: one.SessionCount,
      deregistrationReason: one.LastDeregistrationReason,
      deregisteredAt: one.FormattedLastDeregistrationTime,
      hostingChangedAt: one.Hosting?.FormattedLastHostingUpdateTime ?? null,
    }),
  );

export const restSession = z
  .object({
    User: z.object({ SamName: text, Name: text }).nullish(),
    Machine: z.object({ DnsName: text }).nullish(),
    State: text,
    FormattedStateChangeTime: text,
    IsHidden: flag,
    LogonInProgress: flag,
    Connection: z.object({ LaunchedViaHostName: text }).nullish(),
  })
  .transform(
    (one): Session => ({
      user: one.User?.SamName ?? one.User?.Name ?? null,
      machine: one.Machine?.DnsName ?? null,
      state: one.State,
      changedAt: one.FormattedStateChangeTime,
      isHidden: one.IsHidden,
      isLoggingOn: one.LogonInProgress,
      launchedBy: one.Connection?.LaunchedViaHostName ?? null,
    }),
  );

export const restGroup = z
  .object({ Name: z.string(), Enabled: flag, AutoscalingEnabled: flag, InMaintenanceMode: flag, TotalDesktops: amount })
  .transform((one) => ({
    name: one.Name,
    isEnabled: one.Enabled,
    hasAutoscale: one.AutoscalingEnabled,
    inMaintenance: one.InMaintenanceMode,
    machineCount: one.TotalDesktops,
  }));

export const restHypervisor = z
  .object({ Name: z.string(), InMaintenanceMode: flag, Fault: z.object({ State: text }).nullish() })
  .transform(({ Name, InMaintenanceMode, Fault }) => {
    const fault = Fault?.State ?? null;
    return { name: Name, state: InMaintenanceMode ? 'InMaintenanceMode' : fault === 'None' ? 'On' : fault };
  });

export const restSite = z
  .object({
    Name: text,
    LicensingGracePeriodActive: flag,
    LicensingGraceHoursLeft: amount,
    LicenseExpirationDate: text,
  })
  .transform((one) => ({
    name: one.Name,
    licence: {
      isInGrace: one.LicensingGracePeriodActive,
      graceHoursLeft: one.LicensingGraceHoursLeft,
      endsAt: one.LicenseExpirationDate,
    },
  }));

export const restCatalog = z
  .object({ Name: z.string(), ProvisioningType: text, PvsAddress: text })
  .transform((one) => ({ name: one.Name, provisioning: one.ProvisioningType, pvsServer: one.PvsAddress }));

export const restChanges = z
  .object({ Items: z.array(z.object({ FormattedStartTime: text, User: text, Text: text, IsSuccessful: flag })) })
  .transform(({ Items }) =>
    Items.filter(({ IsSuccessful }) => IsSuccessful)
      .map((one) => ({ at: one.FormattedStartTime, user: one.User, text: one.Text }))
      .sort((a, b) => Date.parse(b.at ?? '') - Date.parse(a.at ?? '')),
  );
