# docker compose -f deploy/compose.yaml up --detach --build
name: shrinkage-lab

x-replica: &replica
  build: ..
  restart: unless-stopped
  stop_grace_period: 30s # it drains for up to 25
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    SHRINKAGE_LAB_WORKERS: "1"
    SHRINKAGE_LAB_REDIS: redis://redis:6379
    SHRINKAGE_LAB_MAX_VISITORS: ${SHRINKAGE_LAB_MAX_VISITORS:-}
    SHRINKAGE_LAB_PREFIX: ${SHRINKAGE_LAB_PREFIX:-}
    SHRINKAGE_LAB_ALLOW_ORIGIN: ${SHRINKAGE_LAB_ALLOW_ORIGIN:-}

services:
  # One replica for each core. Name any further ones here, below, and in nginx.conf.
  lab-1: *replica
  lab-2: *replica

  # It only passes live rooms' messages between the replicas. It saves nothing, and no port of it is published.
  redis:
    image: redis:7.2-alpine
    restart: unless-stopped
    command: ["redis-server", "--save", "", "--appendonly", "no"]
    user: redis
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  nginx:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports: ["${PORT:-8080}:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    # The image's default of 1,024 connections a worker is too few: each visitor holds up to eight, and a phone in a room ten.
    command: ["sh", "-c", "sed -i 's/worker_connections.*/worker_connections 16384;/' /etc/nginx/nginx.conf && exec nginx -g 'daemon off;'"]
    ulimits:
      nofile: 32768
    depends_on:
      lab-1: { condition: service_healthy, restart: true }
      lab-2: { condition: service_healthy, restart: true }
