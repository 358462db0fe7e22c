# The whole service on one machine. docs/deploy.md has the commands and the addresses.
name: aspectstream

x-aspectstream: &aspectstream
  build: {context: .., dockerfile: deploy/Dockerfile}
  depends_on:
    kafka: {condition: service_healthy}
  restart: unless-stopped
  stop_grace_period: 45s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-settings: &settings
  ASPECTSTREAM_BROKER: kafka:19092
  ASPECTSTREAM_METRICS_HOST: 0.0.0.0

services:
  kafka:
    image: apache/kafka:4.1.1
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"]
    volumes: [kafka:/var/lib/kafka/data]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: HOST://:9092,INTERNAL://:19092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,INTERNAL://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 20s
      timeout: 20s
      start_period: 60s

  worker:
    <<: *aspectstream
    command: [serve]
    environment: *settings

  alerts:
    <<: *aspectstream
    command: [alerts]
    environment:
      <<: *settings
      ASPECTSTREAM_ALERTMANAGER: http://alertmanager:9093

  dashboard:
    <<: *aspectstream
    command: [dashboard, --host, 0.0.0.0, --port, "8080"]
    ports: ["127.0.0.1:8080:8080"]
    environment:
      <<: *settings
      ASPECTSTREAM_PASSWORD: ${DASHBOARD_PASSWORD:?choose a password for the dashboard and Grafana}

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes: [./prometheus:/etc/prometheus:ro, prometheus:/prometheus]

  alertmanager:
    image: prom/alertmanager:v0.28.1
    restart: unless-stopped
    command: [--config.file=/etc/alertmanager/alertmanager.yml, --storage.path=/alertmanager, --cluster.listen-address=]
    ports: ["127.0.0.1:9093:9093"]
    volumes: [./alertmanager:/etc/alertmanager:ro, alertmanager:/alertmanager]

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${DASHBOARD_PASSWORD:?choose a password for the dashboard and Grafana}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/aspectstream.json
    volumes:
      - ./grafana/datasource.yml:/etc/grafana/provisioning/datasources/aspectstream.yml:ro
      - ./grafana/provider.yml:/etc/grafana/provisioning/dashboards/aspectstream.yml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/aspectstream.json:ro

volumes:
  kafka:
  prometheus:
  alertmanager:
