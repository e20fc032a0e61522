# Assay, PostgreSQL and a self-hosted Inngest. Settings and secrets go in .env: see docs/deploying.md.

# A database refuses the other mode, so each mode has volumes of its own.
name: assay-${ASSAY_MODE:-sandbox}

x-inngest-keys: &inngest-keys
  INNGEST_EVENT_KEY: ${INNGEST_EVENT_KEY:?put one in .env, from `openssl rand -hex 32`}
  INNGEST_SIGNING_KEY: ${INNGEST_SIGNING_KEY:?put one in .env, from `openssl rand -hex 32`}

x-confined: &confined
  restart: unless-stopped
  security_opt: [no-new-privileges:true]
  logging:
    driver: local

services:
  app:
    <<: *confined
    build: .
    env_file:
      - path: .env
        required: false
    environment:
      <<: *inngest-keys
      ASSAY_MODE: ${ASSAY_MODE:-sandbox}
      ASSAY_DATA_DIR: /data
      # The address in .env is the host's, under `ports`.
      ASSAY_BIND: 0.0.0.0
      PORT: ${PORT:-3000}
      DATABASE_URL: postgresql://assay:${POSTGRES_PASSWORD:?put one in .env, from `openssl rand -hex 32`}@postgres/assay
      INNGEST_BASE_URL: http://inngest:8288
      INNGEST_SERVE_ORIGIN: http://app:${PORT:-3000}
    ports:
      - ${ASSAY_BIND:-127.0.0.1}:${PORT:-3000}:${PORT:-3000}
    networks: [default, private]
    volumes:
      - data:/data
      - /tmp
    read_only: true
    cap_drop: [ALL]
    stop_grace_period: 1m
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    <<: *confined
    image: postgres:18
    command: [postgres, -c, shared_buffers=256MB]
    environment:
      POSTGRES_USER: assay
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put one in .env, from `openssl rand -hex 32`}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C
    networks: [private]
    volumes:
      # From version 18 the image keeps its data in a folder for each version, under this one.
      - postgres:/var/lib/postgresql
    # Parallel queries need more than Docker's 64 MB.
    shm_size: 1gb
    stop_grace_period: 1m
    healthcheck:
      # By TCP, since the server that the image runs for its own set-up listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=assay]
      interval: 5s
      start_period: 5m

  inngest:
    <<: *confined
    image: inngest/inngest:v1.43.0
    # Its dashboard has no login.
    command: [inngest, start, --no-ui]
    environment:
      <<: *inngest-keys
      INNGEST_SDK_URL: http://app:${PORT:-3000}/api/inngest
      INNGEST_SQLITE_DIR: /var/lib/inngest
      DO_NOT_TRACK: "1"
    networks: [private]
    volumes:
      - inngest:/var/lib/inngest
    cap_drop: [ALL]
    # It writes its queue down as it stops.
    stop_grace_period: 1m
    healthcheck:
      test: [CMD, inngest, alpha, doctor, healthcheck]
    depends_on:
      app:
        condition: service_healthy
        # It reads the app's functions as it starts, so a new app must restart it.
        restart: true

networks:
  private:
    internal: true

volumes:
  data:
  postgres:
  inngest:
