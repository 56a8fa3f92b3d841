<#
.SYNOPSIS
Reads how a session host is set up for Remote Desktop licences, and how much of its grace period is left.

.DESCRIPTION
Reads CIM, the policy in the registry and one event. Changes nothing, and works in Constrained Language Mode. What
cannot be read is listed under "unread".
#>
[CmdletBinding()]
param()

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

function Invoke-SettingMethod($Setting, [string]$Name) {
    $answer = Invoke-CimMethod -InputObject $Setting -MethodName $Name
    if ($answer.ReturnValue -ne 0) { throw "$Name gave $($answer.ReturnValue)." }
    $answer
}

function Get-Setting {
    Read-Part 'The session host settings' {
        # Without its native library, as under Wine, the CIM client does not just fail: it ends the process.
        if (-not (Test-Path "$env:SystemRoot\System32\mi.dll")) { throw 'The CIM client library mi.dll is missing.' }
        # Windows 10 and 11 need no such licence, and nor does a server that only administrators sign in to.
        if ((Get-CimInstance -ClassName 'Win32_OperatingSystem' -OperationTimeoutSec 20).Caption -notmatch 'Server') { return }
        Get-CimInstance -Namespace 'root\cimv2\TerminalServices' -ClassName 'Win32_TerminalServiceSetting' -OperationTimeoutSec 20 |
            Where-Object { $_.TerminalServerMode -eq 1 }
    }
}

$result = @{ now = (Get-Date).ToUniversalTime().ToString('o'); sessionHost = $null }
$setting = if ($env:OS -eq 'Windows_NT') { Get-Setting }
if ($setting) {
    $policy = Read-Part 'The licence servers' { Get-ItemProperty -LiteralPath 'HKLM:\SOFTWARE\Policies\Microsoft\Windows NT\Terminal Services' }
    $listed = Read-Part 'The licence servers' { Invoke-SettingMethod $setting 'GetSpecifiedLicenseServerList' }
    $refusals = Read-Part 'The licensing events' {
        Get-WinEvent -LogName 'Microsoft-Windows-TerminalServices-RemoteConnectionManager/Admin' -MaxEvents 1 -FilterXPath '*[System[EventID=1069 and TimeCreated[timediff(@SystemTime) <= 86400000]]]'
    }
    $result.sessionHost = @{
        name         = [string]$env:COMPUTERNAME
        mode         = [string]$setting.LicensingName
        servers      = @(@($listed.SpecifiedLSList) + @("$($policy.LicenseServers)" -split '[,;\s]+') | Where-Object { $_ } | Sort-Object -Unique)
        graceDays    = (Read-Part 'The grace period' { Invoke-SettingMethod $setting 'GetGracePeriodDays' }).DaysLeft
        hasLoggedEnd = [bool]$refusals
    }
}
$result.unread = $script:unread
ConvertTo-Json -InputObject $result -Depth 3 -Compress
