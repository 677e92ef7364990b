augroup Tidy
  autocmd!
  autocmd BufWritePre *.c call s:Strip(line('$')
augroup END
