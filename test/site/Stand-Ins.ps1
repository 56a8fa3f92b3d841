# Stands in for Citrix's SDK, as its help describes it, with the objects in the file that $env:SITE names.
enum RegistrationState { Unregistered; Initializing; Registered; AgentError }
$global:objects = Get-Content -LiteralPath $env:SITE -Raw | ConvertFrom-Json
foreach ($machine in $global:objects.Machine) { $machine.RegistrationState = [RegistrationState]$machine.RegistrationState }

function global:Get-Page($Kind, $MaxRecordCount, $Filter) {
    $after = if ($Filter -match '^Uid -gt (-?\d+)$') { [int]$Matches[1] } else { -1 }
    if ($env:FAILS -eq $Kind -and $after -ge [int]$env:FAILS_AFTER) { throw 'Insufficient administrative privilege' }
    # It gives fewer than were asked for, so that a short page cannot pass for the last.
    $most = if ($MaxRecordCount) { [Math]::Min($MaxRecordCount, 260) } else { 250 }
    $all = @($global:objects.$Kind | Where-Object Uid -GT $after)
    if ($ReturnTotalRecordCount) { Write-Error "Returned $most of $($all.Count) items" -Category OperationStopped }
    elseif (-not $MaxRecordCount -and $all.Count -gt $most) { Write-Warning 'Only first 250 records returned.' }
    $all | Select-Object -First $most
}

foreach ($kind in 'Machine', 'Session', 'DesktopGroup', 'Catalog', 'Controller', 'HypervisorConnection') {
    Set-Item "function:global:Get-Broker$kind" "[CmdletBinding()] param([int]`$MaxRecordCount, `$SortBy, `$Filter, [switch]`$ReturnTotalRecordCount) Get-Page $kind `$MaxRecordCount `$Filter"
}
function global:Get-BrokerSite { $global:objects.Site }
function global:Get-BrokerServiceStatus { [pscustomobject]@{ ServiceStatus = 'OK' } }
function global:Get-LogHighLevelOperation { [CmdletBinding()] param($MaxRecordCount, $SortBy) $global:objects.Log }

# StoreFront's and PVS's, where the file has them.
if ($global:objects.Gateway) {
    function global:Get-STFDeployment { [pscustomobject]@{ HostbaseUrl = [uri]'http://store.example.com/' } }
    function global:Get-STFRoamingGateway { [pscustomobject]@{ Location = [uri]$global:objects.Gateway; CallbackUrl = $null } }
    function global:Get-STFStoreService { 'Store' }
    function global:Get-STFStoreFarm($StoreService) { [pscustomobject]@{ Servers = @('ddc01'); Port = 80; TransportType = 'HTTP' } }
}
if ($global:objects.Pvs) {
    function global:Get-PvsFarm { [pscustomobject]@{ FarmId = [guid]::Empty } }
    function global:Get-PvsDeviceInfo([switch]$OnlyActive) { $global:objects.Pvs.Device | Where-Object { $_.Active -or -not $OnlyActive } }
    function global:Get-PvsDiskInfo { $global:objects.Pvs.Disk }
    function global:Get-PvsDiskVersion([Parameter(Mandatory)]$DiskLocatorId) { $global:objects.Pvs.Version }
    function global:Get-PvsDiskInventory([Parameter(Mandatory)]$DiskLocatorId) { $global:objects.Pvs.Inventory }
}
