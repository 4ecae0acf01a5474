# Redis, PostgreSQL and the workers. docs/operations.md has the steps.
name: pm-cli

services:
  redis:
    image: redis:7-alpine
    restart: unless-stopped
    ports: ["127.0.0.1:6379:6379"]
    volumes: ["redis:/data"]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 10s

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: pm
      POSTGRES_PASSWORD: ${PM_POSTGRES_PASSWORD:-pm}
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=pm"]
      interval: 10s

  workers:
    build: .
    restart: unless-stopped  # when one worker dies, `pm-cli up` stops them all
    init: true
    stop_grace_period: 20s
    network_mode: host  # openclaw's gateway listens on the host's loopback
    user: ${PM_USER:-1000:1000}  # the owner of PM_HOME, whose files are private
    environment:
      PM_HOME: /pm-home
      PM_REDIS_URL: redis://127.0.0.1:6379/0
      PM_DATABASE_URL: postgresql://pm:${PM_POSTGRES_PASSWORD:-pm}@127.0.0.1:5432/pm
    volumes:
      - type: bind
        source: ${PM_HOME:-~/.finance-agent}
        target: /pm-home
    depends_on:
      redis: {condition: service_healthy}
      postgres: {condition: service_healthy}

volumes:
  redis:
  postgres:
