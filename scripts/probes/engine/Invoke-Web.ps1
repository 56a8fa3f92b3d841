<#
.SYNOPSIS
Gets one address, signed in with a Windows account, and gives the status and the text.

.DESCRIPTION
It follows no redirect, so the sign-in goes only to the host that was named. Works in Constrained Language Mode.

.PARAMETER Address
The whole address, with its query.

.PARAMETER Accept
The media type to ask for.

.PARAMETER User
The account, whose password Invoke-Probe.ps1 holds. Empty for the Windows logon that runs this.
#>
[CmdletBinding()]
param([string]$Address, [string]$Accept, [string]$User)

$ErrorActionPreference = 'Stop'
$options = @{ Uri = $Address; UseBasicParsing = $true; MaximumRedirection = 0; Headers = @{ Accept = $Accept } }
if ($User) { $options.Credential = New-Object pscredential $User, $global:JumpbenchSecret }
else { $options.UseDefaultCredentials = $true }
# Windows PowerShell has no such switch, and needs none.
if ($PSVersionTable.PSVersion.Major -ge 6) { $options.AllowUnencryptedAuthentication = $true }

try {
    $reply = Invoke-WebRequest @options
    "$([int]$reply.StatusCode) $($reply.Content)"
}
catch {
    if (-not $_.Exception.Response) { throw }
    "$([int]$_.Exception.Response.StatusCode) $($_.ErrorDetails.Message)"
}
