$root = ("C:\data\")
$size = "a 5`" disk ("
$note = 'it''s ]'
Write-Output ($root + $size + $note)
