Invoke-Thing (Get-Uri https://example.com/page#part)
$count = 1# it's a comment
${odd (name} = “a ( in typographic quotes"
cmd /c --% echo it's (raw
