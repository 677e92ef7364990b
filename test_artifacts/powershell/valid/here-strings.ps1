$a = @"
a 3" nail (
  not the end "@ {
"@
$b = @'
don't $( expand
'@
Write-Output $a $b
