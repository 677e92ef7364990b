inoremap ( ()<Left>
inoremap {<CR> {<CR>}<Esc>O
nnoremap ]q :cnext<CR>
vnoremap <leader>y "+y
nnoremap <leader>c ci'
