all:
	@case "$$(uname)" in \
	  Linux) echo "it's $${HOME##*/}" ;; \
	  *) echo '$$(' ;; \
	esac
