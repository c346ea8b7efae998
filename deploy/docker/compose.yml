# Live mode on one host, behind that host's proxy. See docs/production.md.
x-marra: &marra
  build: .
  env_file: .env
  environment:
    DATABASE_URL: postgresql://marra:${POSTGRES_PASSWORD:?Set it in .env}@postgres/marra
    MARRA_DATA_DIR: /var/lib/marra
    WORKER_METRICS_PORT: "9464"
  depends_on:
    postgres: { condition: service_healthy }
  volumes: ["data:/var/lib/marra"]
  init: true
  restart: unless-stopped
  # A process takes up to 25 s to finish what is in flight.
  stop_grace_period: 30s
  ulimits: { nofile: 65536 }
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Unlike the default driver, this one rotates its files.
  logging: { driver: local }

services:
  # Ports are on loopback only: whoever gets round the proxy can forge X-Forwarded-For.
  web-1: { <<: *marra, command: [web], ports: ["127.0.0.1:3000:3000"] }
  web-2: { <<: *marra, command: [web], ports: ["127.0.0.1:3001:3000"] }
  worker-1: { <<: *marra, command: [worker], ports: ["127.0.0.1:9464:9464"] }
  worker-2: { <<: *marra, command: [worker], ports: ["127.0.0.1:9465:9464"] }

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: marra
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256mb
    restart: unless-stopped
    healthcheck:
      # Over TCP, since the server that first creates the database listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, marra]
      interval: 2s
      retries: 30

volumes:
  data:
  postgres:
