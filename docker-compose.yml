# `docker compose up` starts everything; `--scale worker=4` adds workers.
# Settings go in a file named .env beside this one. See docs/deployment.md.
name: plagcheck

x-app: &app
  build:
    context: .
    args:
      OCR_LANGUAGES: ${PLAGCHECK_IMAGE_OCR_LANGUAGES:-eng}
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://plagcheck@postgres:5432/plagcheck
    REDIS_URL: redis://redis:6379/0
    PLAGCHECK_DATA_DIR: /data
    PLAGCHECK_DATABASE_PASSWORD_FILE: /secrets/database-password
    PLAGCHECK_LOG_LEVEL: ${PLAGCHECK_LOG_LEVEL:-info}
  volumes:
    - data:/data
    - secrets:/secrets:ro
  networks: [default, private]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
  restart: unless-stopped
  logging: &logging
    driver: local

x-health: &health
  interval: 30s
  timeout: 20s
  start_period: 60s

services:
  web:
    <<: *app
    command: [plagcheck, web, --host, 0.0.0.0, --port, "8000"]
    ports:
      - ${PLAGCHECK_PUBLISH:-127.0.0.1:8000}:8000
    healthcheck:
      <<: *health
      test:
        - CMD
        - python
        - -c
        - import urllib.request as u; u.build_opener(u.ProxyHandler({})).open("http://127.0.0.1:8000/healthz")

  worker:
    <<: *app
    command: [plagcheck, worker]
    healthcheck:
      <<: *health
      test: [CMD, plagcheck, worker, --check]

  beat:
    <<: *app
    command: [plagcheck, beat]
    healthcheck:
      <<: *health
      test: [CMD, plagcheck, beat, --check]

  migrate:
    <<: *app
    command: [plagcheck, migrate, --noinput]
    depends_on:
      postgres: { condition: service_healthy }
    restart: "no"

  # Makes the database's password on the first start, so that no installation shares one.
  password:
    <<: *app
    command:
      - sh
      - -c
      - >-
        umask 077;
        test -s /secrets/database-password ||
        python -c "import secrets; print(secrets.token_hex(32))" > /secrets/database-password
    volumes:
      - secrets:/secrets
    depends_on: {}
    restart: "no"

  postgres:
    image: postgres:15.14-bookworm
    environment:
      POSTGRES_USER: plagcheck
      POSTGRES_DB: plagcheck
      POSTGRES_PASSWORD_FILE: /secrets/database-password
    # A failed statement, and the detail of its error, could quote a student.
    command: [postgres, -c, max_connections=300, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    shm_size: 256mb
    volumes:
      - database:/var/lib/postgresql/data
      - secrets:/secrets:ro
    networks: [private]
    depends_on:
      password: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, plagcheck]
      interval: 3s
      start_period: 60s
    restart: unless-stopped
    logging: *logging

  # Its messages only wake workers, so there is nothing in it to keep.
  redis:
    image: redis:7.2.10-bookworm
    command: [redis-server, --port, "6379", --save, "", --appendonly, "no"]
    networks: [private]
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", ping]
      interval: 3s
    restart: unless-stopped
    logging: *logging

networks:
  private:
    internal: true

volumes:
  data:
  database:
  secrets:
