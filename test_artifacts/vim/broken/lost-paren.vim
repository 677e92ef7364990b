" Strip the buffer's trailing blanks
function! s:Strip() abort
  let l:view = winsaveview()
  for l:n in range(1, line('$'))
    call setline(l:n, substitute(getline(l:n), '\s\+$', '', '')
  endfor
  call winrestview(l:view)
endfunction

command! Strip call s:Strip()
