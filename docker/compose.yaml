# A team server: TILESCOPE_TOKEN=... docker compose -f docker/compose.yaml up --detach --build
# The variables may also stand in a file .env beside this one:
#   TILESCOPE_TOKEN                   The access token. Without one, Compose stops and says so.
#   TILESCOPE_LISTEN, TILESCOPE_PORT  Where the host publishes the server. Behind a proxy, use 127.0.0.1.
#   BASE                              Another base image than debian:bookworm-slim, such as a mirror's.
# Other options of the server go under `environment`. Its work gets half of `mem_limit`.
#
# The image runs as user 10001 and writes only to /data, so a folder that you mount there must belong
# to that user. To change the port inside the container, set TILESCOPE_PORT there, because the health
# check reads it. For a host with no network, use `docker save` and `docker load`.
#
# Without Compose, from the repository's root and with TILESCOPE_TOKEN exported:
#   docker build -f docker/Dockerfile -t tilescope .
#   docker run --detach -p 8080:8080 -v tilescope:/data -e TILESCOPE_TOKEN tilescope
#
# To restore a backup:
#   docker compose stop
#   docker compose run --rm -T --entrypoint sh tilescope \
#     -c 'cd /data && mkdir replaced && mv tilescope.db* replaced/ && cat > tilescope.db' < backup.db
#   docker compose start
name: tilescope

services:
  tilescope:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        - BASE
    ports:
      - ${TILESCOPE_LISTEN:-0.0.0.0}:${TILESCOPE_PORT:-8080}:8080
    environment:
      TILESCOPE_TOKEN: ${TILESCOPE_TOKEN:?set it to an access token, such as the output of `openssl rand -hex 24`}
    volumes:
      - data:/data # Compiled operators are loaded from it, so it must not be mounted noexec.
    restart: unless-stopped

    init: true # It collects the helper programs of a compiler that was stopped.
    mem_limit: 8g
    pids_limit: 2048
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    logging:
      driver: local # It rotates: every request leaves a line.

volumes:
  data:
