function Get-LargeFile {
    param([string]$Path = "C:\logs\", [int]$Limit = 10)

    $found = @()
    foreach ($item in Get-ChildItem $Path) {
        if ($item.Length -gt $Limit) {
            $found += $item
        }

    return $found
}

Get-LargeFile -Limit 20
