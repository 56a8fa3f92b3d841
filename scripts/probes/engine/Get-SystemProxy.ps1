<#
.SYNOPSIS
Gives the proxy that Windows would use for an address, or nothing.

.DESCRIPTION
Windows applies its own settings, its list of exceptions and any configuration script. Constrained Language Mode may not
ask it, and gets nothing.

.PARAMETER Address
The address that is to be reached.
#>
[CmdletBinding()]
param([string]$Address)

$ErrorActionPreference = 'Stop'
if ($ExecutionContext.SessionState.LanguageMode -ne 'FullLanguage') { return '' }
$system = [Net.WebRequest]::GetSystemWebProxy()
if ($system.IsBypassed($Address)) { '' } else { [string]$system.GetProxy($Address) }
