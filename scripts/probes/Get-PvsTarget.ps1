<#
.SYNOPSIS
Reads a PVS farm's running targets, its vDisks' versions, and which servers have each version.

.DESCRIPTION
Needs the PVS console, as on a PVS server, and the right to read the farm. It takes fields by name, since a device's
object also holds its machine account's password. Changes nothing. What cannot be read is listed under "unread".

.PARAMETER IdOnly
Gives only the farm's id, by which two servers are known to be of one farm. It is null without the console.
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

if (-not (Get-Command -Name 'Get-PvsFarm' -ErrorAction SilentlyContinue)) {
    $console = (Get-ItemProperty -LiteralPath 'HKLM:\SOFTWARE\Citrix\ProvisioningServices' -ErrorAction SilentlyContinue).ConsoleTargetDir
    if ($console) { $null = Import-Module (Join-Path $console 'Citrix.PVS.SnapIn.dll') }
    elseif ($IdOnly) { return '{"id":null}' }
    else { throw 'The PVS console is not on this host. Name a PVS server.' }
}
if ($IdOnly) { return ConvertTo-Json -InputObject @{ id = [string](Get-PvsFarm).FarmId } -Depth 1 -Compress }

$result = @{
    targets = @(Read-Part 'The targets' { Get-PvsDeviceInfo -OnlyActive } | ForEach-Object {
            @{ name = [string]$_.DeviceName; diskId = [string]$_.DiskLocatorId; version = [int]$_.DiskVersion; access = [int]$_.DiskVersionAccess; status = [string]$_.Status }
        })
    disks   = @(foreach ($disk in Read-Part 'The vDisks' { Get-PvsDiskInfo }) {
            $name = "$($disk.StoreName)\$($disk.DiskLocatorName)"
            @{
                id        = [string]$disk.DiskLocatorId
                name      = $name
                cacheType = [int]$disk.WriteCacheType
                versions  = @(Read-Part 'The versions' { Get-PvsDiskVersion -DiskLocatorId $disk.DiskLocatorId } $name | ForEach-Object {
                        @{ version = [int]$_.Version; access = [int]$_.Access; isPending = [bool]$_.IsPending; isSpare = [bool]$_.DeleteWhenFree }
                    })
                copies    = @(Read-Part 'The replication state' { Get-PvsDiskInventory -DiskLocatorId $disk.DiskLocatorId } $name | ForEach-Object {
                        @{ version = [int]$_.Version; server = [string]$_.ServerName; state = [int]$_.State }
                    })
            }
        })
}
$result.unread = $script:unread
ConvertTo-Json -InputObject $result -Depth 5 -Compress
