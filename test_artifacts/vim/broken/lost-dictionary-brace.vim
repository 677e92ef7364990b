" Status line parts
let g:parts = {
      \ 'left': ['mode', 'name'],
      \ 'right': ['line', 'column'],

function! Parts(side) abort
  return get(g:parts, a:side, [])
endfunction
