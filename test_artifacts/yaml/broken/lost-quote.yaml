services:
  web:
    image: "demo/web:1.4
    restart: always
    ports:
      - "8080:80"
  worker:
    image: "demo/worker:1.4"
    restart: always
