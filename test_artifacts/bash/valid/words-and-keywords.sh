echo { in case of [ doubt
while case $# in 0) break ;; esac
do  case "$1" in
      # 1) a comment before the pattern
      @(a|b)|"c)") shift ;;
      [0-9]*\)) shift ;;&
      *) n=$(case $1 in x) echo 1 ;; esac); shift ;;
    esac
done
for ((i = 0; ; i++)); do (( i << 2 > 8 )) && break; done
function show { echo "${1:-{\}}" a\ #b "$(echo ')')"; }
[[ $1 =~ ^(a|#b)[[:space:]]$ ]] && [ "${a[0]}" = ] ]
old=`echo "\`date\`" # it's a comment`
cat <<-END | tr a b <<< "("
	$(date) isn't ${HOME%/*} (
	END
words=(#it's a comment
  case esac for in
)
flags[1<<n]=1
case $1 # it's the mode
in a)# it's the first
  echo \
    [ open ;;
esac
exit 0
PK payload ) that's never read
