FROM debian:stable
# 1) the image's notice
COPY <<EOF /etc/motd
Don't log in as root :)
EOF
CMD ["cat", "/etc/motd"]
