FROM debian:${RELEASE:-stable}
MAINTAINER Pat O'Brien
LABEL note="it's (fine" \
      other='a 3" nail'
RUN { \
      # 1) it's dropped before the shell sees it

      echo '['; \
    } > /etc/note && case "$ARCH" in \
      arm*) echo arm ;; \
      *) echo other ;; \
    esac
RUN [ "$A" = '"' ] || true
RUN --mount=type=cache,target=/cache <<SCRIPT
case $1 in a) echo "(" ;; esac
SCRIPT
RUN <<PROGRAM
#!/usr/bin/env python3
print("""it's""")  #(
PROGRAM
CMD ["echo", "it's ]"]
