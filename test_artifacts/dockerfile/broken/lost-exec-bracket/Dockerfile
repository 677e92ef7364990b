FROM debian:stable
CMD ["serve", "--port", "80"
EXPOSE 80
