syntax match demoOpen /[({]/
syntax region demoText start=+"+ end=+'+
function! Tidy() abort
  silent! %s/(\s\+/(/g
  normal! f)x
endfunction
