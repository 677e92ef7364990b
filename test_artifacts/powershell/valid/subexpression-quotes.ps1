<#
  1) Don't pass an empty list {
#>
$text = "Items: $($list -join "(") and $($map["it's"])"
Write-Output $text
