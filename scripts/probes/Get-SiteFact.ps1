<#
.SYNOPSIS
Reads a Citrix site's machines, sessions, delivery groups, catalogs, controllers, hypervisor connections and licensing.

.DESCRIPTION
Needs Citrix's SDK, as on a controller, and a Citrix administrator's right to read. It takes fields by name, since the
site's object also holds keys. Changes nothing. What cannot be read is listed under "unread".

.PARAMETER IdOnly
Gives only the site's id, by which two controllers are known to be of one site. It is null without the SDK.
#>
[CmdletBinding()]
param([bool]$IdOnly = $false)

$ErrorActionPreference = 'Stop'
$script:unread = @()

# Gives what the reader gives, and notes its errors under "unread". What is simply not there is no error.
function Read-Part([string]$What, [scriptblock]$Reader, [string]$At) {
    $ErrorActionPreference = 'Continue'
    foreach ($given in & { try { & $Reader 2>&1 } catch { $_ } }) {
        if ($given -isnot [Management.Automation.ErrorRecord]) { $given }
        elseif ("$($given.CategoryInfo.Category)" -ne 'ObjectNotFound' -or $given.FullyQualifiedErrorId -like 'CommandNotFound*') {
            $script:unread += @{ what = $What; path = $At; reason = [string]$given.Exception.Message }
        }
    }
}

# Newer releases have modules, and older ones only snap-ins.
function Import-Sdk([string]$Command, [string]$Module, [string]$SnapIn) {
    if (-not (Get-Command -Name $Command -ErrorAction SilentlyContinue)) { Import-Module $Module -ErrorAction SilentlyContinue }
    if (-not (Get-Command -Name $Command -ErrorAction SilentlyContinue) -and (Get-Command -Name 'Add-PSSnapin' -ErrorAction SilentlyContinue)) {
        Add-PSSnapin $SnapIn -ErrorAction SilentlyContinue
    }
    [bool](Get-Command -Name $Command -ErrorAction SilentlyContinue)
}

# JSON would turn an enum into a number, and in Windows PowerShell a date into a form of its own.
function Select-Field($Object, [hashtable]$Fields) {
    $row = @{}
    foreach ($name in $Fields.Keys) {
        $value = $Object.($Fields[$name])
        $row[$name] = if ($null -eq $value -or $value -is [bool] -or $value -is [int] -or $value -is [long]) { $value }
        elseif ($value -is [datetime]) { $value.ToUniversalTime().ToString('o') }
        else { [string]$value }
    }
    $row
}

# A list stops at 250 unless told otherwise, and -Skip can miss rows, so each page starts after the last id.
function Get-Listing([string]$Part, [scriptblock]$Page, [hashtable]$Fields) {
    $last = -1
    do {
        $errorCount = $script:unread.Count
        $objects = @(Read-Part $Part { & $Page "Uid -gt $last" })
        foreach ($object in $objects) {
            $row = Select-Field $object $Fields
            # A machine that is not in DNS has only its account's name, and one in no delivery group has none of that.
            if ($row.ContainsKey('name') -and -not $row.name) { $row.name = [string]$object.MachineName }
            if ($row.ContainsKey('group')) { $row.group = [string]$row.group }
            if ($row.ContainsKey('tags')) { $row.tags = @($object.Tags | Where-Object { $_ } | ForEach-Object { [string]$_ }) }
            $row
            $last = $object.Uid
        }
    } while ($objects.Count -gt 0 -and $script:unread.Count -eq $errorCount)
}

# The log only says who did what. No check rests on it, so a role that may not read it is no error.
function Get-Change {
    if (-not (Import-Sdk 'Get-LogHighLevelOperation' 'Citrix.ConfigurationLogging.Commands' 'Citrix.ConfigurationLogging.Admin.V1')) { return }
    Get-LogHighLevelOperation -MaxRecordCount 500 -SortBy '-StartTime' -ErrorAction SilentlyContinue | Where-Object { $_.IsSuccessful } |
        ForEach-Object { Select-Field $_ @{ at = 'StartTime'; user = 'User'; text = 'Text' } }
}

if (-not (Import-Sdk 'Get-BrokerSite' 'Citrix.Broker.Commands' 'Citrix.Broker.Admin.V2')) {
    if ($IdOnly) { return '{"id":null}' }
    throw 'Citrix''s PowerShell SDK is not on this host. Name a delivery controller.'
}

$site = Read-Part 'The site' { Get-BrokerSite }
if ($IdOnly) {
    $id = if ($site) { [string]$site.BrokerServiceGroupUid } else { [string][guid]::NewGuid() }
    return ConvertTo-Json -InputObject @{ id = $id } -Depth 1 -Compress
}

$now = (Get-Date).ToUniversalTime().ToString('o')
$status = Read-Part 'The database state' { Get-BrokerServiceStatus }
$result = @{
    name        = $(if ($site) { [string]$site.Name } else { $null })
    account     = [string](whoami)
    earliest    = $now
    latest      = $now
    database    = $(if ($status) { [string]$status.ServiceStatus } else { $null })
    licence     = Select-Field $site @{ isInGrace = 'LicensingGracePeriodActive'; graceHoursLeft = 'LicensingGraceHoursLeft' }
    groups      = @(Get-Listing 'The delivery groups' { Get-BrokerDesktopGroup -MaxRecordCount 1000 -SortBy 'Uid' -Filter $args[0] } @{
            name = 'Name'; isEnabled = 'Enabled'; hasAutoscale = 'AutoscalingEnabled'; inMaintenance = 'InMaintenanceMode'; machineCount = 'TotalDesktops'
        })
    catalogs    = @(Get-Listing 'The catalogs' { Get-BrokerCatalog -MaxRecordCount 1000 -SortBy 'Uid' -Filter $args[0] } @{
            name = 'Name'; provisioning = 'ProvisioningType'; pvsServer = 'PvsAddress'
        })
    controllers = @(Get-Listing 'The controllers' { Get-BrokerController -MaxRecordCount 1000 -SortBy 'Uid' -Filter $args[0] } @{
            name = 'DNSName'; state = 'State'; version = 'ControllerVersion'; registeredCount = 'DesktopsRegistered'
            licenceServerState = 'LicensingServerState'; graceState = 'LicensingGraceState'
            activation = 'LasActivationStatus'; activationEndsAt = 'LasActivationExpiry'
        })
    machines    = @(Get-Listing 'The machines' { Get-BrokerMachine -MaxRecordCount 1000 -SortBy 'Uid' -Filter $args[0] } @{
            name = 'DNSName'; group = 'DesktopGroupName'; catalog = 'CatalogName'; tags = 'Tags'; version = 'AgentVersion'
            os = 'OSType'; hypervisorHost = 'HostingServerName'
            registration = 'RegistrationState'; power = 'PowerState'; fault = 'FaultState'; summary = 'SummaryState'
            logonMode = 'WindowsConnectionSetting'; sessionSupport = 'SessionSupport'; allocation = 'AllocationType'
            inMaintenance = 'InMaintenanceMode'; maintenanceReason = 'MaintenanceModeReason'; hasOldImage = 'ImageOutOfDate'
            loadIndex = 'LoadIndex'; sessionCount = 'SessionCount'
            deregistrationReason = 'LastDeregistrationReason'; deregisteredAt = 'LastDeregistrationTime'; hostingChangedAt = 'LastHostingUpdateTime'
        })
    sessions    = @(Get-Listing 'The sessions' { Get-BrokerSession -MaxRecordCount 1000 -SortBy 'Uid' -Filter $args[0] } @{
            user = 'UserName'; machine = 'DNSName'; state = 'SessionState'; changedAt = 'SessionStateChangeTime'
            isHidden = 'Hidden'; isLoggingOn = 'LogonInProgress'; launchedBy = 'LaunchedViaHostName'
        })
    hypervisors = @(Get-Listing 'The hypervisor connections' { Get-BrokerHypervisorConnection -MaxRecordCount 1000 -SortBy 'Uid' -Filter $args[0] } @{
            name = 'Name'; state = 'State'
        })
    changes     = @(try { Get-Change } catch { @() })
}
$result.unread = $script:unread
ConvertTo-Json -InputObject $result -Depth 3 -Compress
