a=$'it\'s (open'
b='ends in \'
c='don'\''t ]'
echo \( \" "$a$b$c"
