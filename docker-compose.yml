# Neo4j, Valkey, a desk and further workers. docs/reference/services.md shows how to set the two passwords and connect to them.
name: news-kg

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    stop_grace_period: 2m
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set it in .env, for example to the output of openssl rand -hex 16}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';
        font-src 'self'; base-uri 'none'; object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://127.0.0.1:${KG_BOLT_PORT:-7687} ws://localhost:${KG_BOLT_PORT:-7687}
      NEO4J_server_bolt_advertised__address: 127.0.0.1:${KG_BOLT_PORT:-7687}
      NEO4J_server_memory_heap_max__size: ${KG_NEO4J_HEAP:-2g}
    ports:
      - 127.0.0.1:${KG_BOLT_PORT:-7687}:7687
      - 127.0.0.1:${KG_HTTP_PORT:-7474}:7474
    volumes:
      - neo4j:/data
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474"]
      interval: 10s
      timeout: 5s
      start_period: 2m

  redis:
    image: valkey/valkey:9
    restart: unless-stopped
    # In a file, so that the password is not in the process list.
    command: [valkey-server, /etc/valkey.conf]
    configs:
      - source: valkey
        target: /etc/valkey.conf
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env, for example to the output of openssl rand -hex 16}
    ports:
      - 127.0.0.1:${KG_REDIS_PORT:-6379}:6379
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 10s
      timeout: 5s

  # The desk has a worker of its own. `docker compose up --scale worker=4` adds more.
  worker:
    build: .
    command: [worker]
    scale: 0
    init: true
    restart: unless-stopped
    stop_grace_period: 2m
    environment: &servers
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD}
      CELERY_BROKER_URL: redis://:${REDIS_PASSWORD}@redis:6379/0
    depends_on: &healthy
      neo4j: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck: &status
      test: [CMD, kg, status, --check]
      interval: 1m
      timeout: 30s
      start_period: 30s

  # `docker compose logs desk` shows the dashboard's address, with the token.
  desk:
    build: .
    command: [run, /etc/desk.toml, --host, 0.0.0.0, --port, "${KG_DASHBOARD_PORT:-8470}"]
    init: true
    restart: unless-stopped
    stop_grace_period: 2m
    environment: *servers
    env_file:
      # The secrets that the desk file names.
      - path: desk.env
        required: false
    ports:
      - 127.0.0.1:${KG_DASHBOARD_PORT:-8470}:${KG_DASHBOARD_PORT:-8470}
    volumes:
      # With no file, it runs the worker and the dashboard.
      - type: bind
        source: ${KG_DESK_FILE:-/dev/null}
        target: /etc/desk.toml
        read_only: true
      # The token is kept in the user's home, so it outlives the container.
      - desk:/home/kg
    depends_on: *healthy
    healthcheck: *status

configs:
  valkey:
    content: |
      requirepass "${REDIS_PASSWORD}"
      dir /data
      appendonly yes
      maxmemory-policy noeviction

volumes:
  desk:
  neo4j:
  redis:
