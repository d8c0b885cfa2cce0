# A team server: TILESCOPE_TOKEN=... docker compose -f docker/compose.yaml up --detach --build
# The variables may also stand in a file .env beside this one.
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
