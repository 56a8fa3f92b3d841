<#
.SYNOPSIS
Lists the certificates that are bound to a Windows host's HTTPS ports, with their names and dates.

.DESCRIPTION
Reads the bindings of HTTP.sys in the registry, which serve IIS, the broker and WinRM alike, and looks each up in the
machine's stores. It reads no key. On StoreFront it also lists the addresses that users and StoreFront itself open.
Changes nothing, and works in Constrained Language Mode. What cannot be read is listed under "unread".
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

function Get-Endpoint([string]$Address, $Binding) {
    $thumbprint = @($Binding.SslCertHash | ForEach-Object { '{0:X2}' -f $_ }) -join ''
    $store = if ($Binding.SslCertStoreName) { $Binding.SslCertStoreName } else { 'My' }
    $found = @(Read-Part 'The certificate' {
            # Nothing else loads the module that has the drive Cert:.
            Import-Module Microsoft.PowerShell.Security
            if (-not (Test-Path -LiteralPath "Cert:\LocalMachine\$store")) { throw "The store $store could not be opened." }
            Get-ChildItem -LiteralPath "Cert:\LocalMachine\$store" | Where-Object { $_.Thumbprint -eq $thumbprint }
        } $Address)
    @{
        address = $Address
        served  = $null
        names   = @($found | ForEach-Object { $_.DnsNameList } | Where-Object { $_ } | ForEach-Object { [string]$_ })
        chain   = @($found | ForEach-Object {
                @{
                    subject  = [string]($_.Subject -replace '^.*?CN=([^,]*).*', '$1')
                    issuer   = [string]($_.Issuer -replace '^.*?CN=([^,]*).*', '$1')
                    startsAt = $_.NotBefore.ToUniversalTime().ToString('o')
                    endsAt   = $_.NotAfter.ToUniversalTime().ToString('o')
                }
            })
    }
}

# A binding by address is named after it. One by name holds that name in a value.
function Get-Binding {
    foreach ($kind in 'SslBindingInfo', 'SslSniBindingInfo') {
        $parent = "HKLM:\SYSTEM\CurrentControlSet\Services\HTTP\Parameters\$kind"
        foreach ($key in Read-Part 'The bindings' { Get-ChildItem -LiteralPath $parent }) {
            $binding = Read-Part 'The bindings' { Get-ItemProperty -LiteralPath $key.PSPath }
            $name = if ($binding.HostnamePort) { $binding.HostnamePort } else { $key.Name -replace '^.*\\' }
            if ($binding.SslCertHash) { Get-Endpoint ($name -replace '^(0\.0\.0\.0|\[::\])(?=:)', $env:COMPUTERNAME) $binding }
        }
    }
}

# Its own address, its gateways, and the controllers that it asks by HTTPS.
function Get-StoreFrontAddress {
    if (-not (Get-Command -Name 'Get-STFDeployment' -ErrorAction SilentlyContinue)) { return }
    Read-Part 'The addresses that StoreFront uses' {
        Get-STFDeployment | ForEach-Object { $_.HostbaseUrl }
        Get-STFRoamingGateway | ForEach-Object { $_.Location; $_.CallbackUrl }
        foreach ($farm in Get-STFStoreService | ForEach-Object { Get-STFStoreFarm -StoreService $_ }) {
            if ("$($farm.TransportType)" -eq 'HTTPS') { $farm.Servers | ForEach-Object { "https://${_}:$($farm.Port)" } }
        }
    } | Where-Object { $_ } | ForEach-Object { [string]$_ }
}

$result = @{ now = (Get-Date).ToUniversalTime().ToString('o'); endpoints = $null; inUse = @(Get-StoreFrontAddress) }
if ($env:OS -eq 'Windows_NT') { $result.endpoints = @(Get-Binding) }
$result.unread = $script:unread
ConvertTo-Json -InputObject $result -Depth 5 -Compress
