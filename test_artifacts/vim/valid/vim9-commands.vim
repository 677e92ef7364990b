" It's a legacy header (
vim9script
# It's a comment (
export def Open(names: list<string>): dict<any>
  nnoremap ( [
  syntax match Mark /[(]/
  :%s/(/[/
  belowright buffer = term_start(
    names[0], {
    enddef: true,
  })
  if buffer > 0 | normal! f(
  endif
  var text =<< trim END
    enddef (
  END
  return names->map((_, name) => {
    normal! [[
    return $'{name}('
  })
enddef
command Opened {
  echo '('
}
function Old()
  " it's legacy (
endfunction " it's over
