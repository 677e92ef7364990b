FROM debian:stable
RUN echo "hello > /etc/motd
RUN echo "done"
