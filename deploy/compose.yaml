# nginx in front of several replicas, which share their rooms through Valkey. See docs/deploying.md.
name: neuroplane

services:
  proxy:
    image: nginx:1.28-alpine
    ports:
      - "${PUBLISH:-127.0.0.1:8080}:80"
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on:
      app:
        condition: service_healthy
        restart: true # nginx looks the replicas up only as it starts.
    restart: unless-stopped

  app:
    build: ..
    environment:
      NEUROPLANE_REDIS_URL: redis://valkey:6379
      NEUROPLANE_PUBLIC_URL: ${NEUROPLANE_PUBLIC_URL:-}
      NEUROPLANE_ROOM_PASSWORD: ${NEUROPLANE_ROOM_PASSWORD:-}
      # Only the proxy can reach the replicas, so the client's address that it passes on can be believed.
      FORWARDED_ALLOW_IPS: "*"
    volumes:
      - data:/data
    deploy:
      replicas: ${REPLICAS:-2}
      resources:
        limits:
          cpus: ${CPUS:-2}
          memory: ${MEMORY:-3g}
    init: true
    depends_on:
      valkey:
        condition: service_healthy
    restart: unless-stopped

  valkey:
    image: valkey/valkey:8-alpine
    # Each write is on disk before it is confirmed, so a confirmed hand-in survives a power cut.
    command: [valkey-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes:
      - rooms:/data
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 5s
    restart: unless-stopped

volumes:
  data:
  rooms:
