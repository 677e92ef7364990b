FROM debian:stable
WORKDIR /app

COPY <<EOF /app/settings.ini
[server]
port = 8080

EXPOSE 8080
CMD ["./serve"]
