" It's a comment (
function Pad(
      "\ it's the width (
      \ width,
      \ text)"{{{
  let l:n = 1'000 " it's a comment (
  let @" = $"{a:text}{{(" .. 'it''s ('
  if l:n || 0 | echo "(" "[" | else | normal! f(
  endif
  let l:lines =<< trim END
    it's (
  END
  return 'one (
        \ two'
endfunction
function Split(
    first,
    ...)
endfunction
function " lists them (
autocmd BufEnter *.c nnoremap ( [
command! -nargs=1 Pad call Pad(<f-args>) <Bar> normal! (
lua << trim
  print("(") -- it's Lua
.
python3 << EOF
if (x and
    y): pass
EOF
:def Twice(n: number): list<number>
  # it's Vim9 (
  return [
    n, n]
:enddef
" It's legacy again (
loadkeymap
let (
