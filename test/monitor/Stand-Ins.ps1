# Adds the directory to the stand-ins for the event log, and an empty registry. Every user's home is on 127.0.0.8.
$global:newOther = ${function:New-Object}
function global:New-Object([string]$TypeName, [object[]]$ArgumentList) {
    if ($TypeName -notlike '*DirectorySearcher') { return & $global:newOther @PSBoundParameters }
    [pscustomobject]@{} | Add-Member ScriptMethod FindOne { @{ Properties = @{ homedirectory = '\\127.0.0.8\home' } } } -PassThru
}
function global:Get-ItemProperty { }
