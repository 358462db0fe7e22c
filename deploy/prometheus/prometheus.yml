global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - rules.yml

alerting:
  alertmanagers:
    - static_configs:
        - targets: [alertmanager:9093]

# The rules and the Grafana dashboard rely on these two job names.
scrape_configs:
  - job_name: aspectstream-worker
    # By DNS, which finds every replica of `docker compose up --scale worker=3`.
    dns_sd_configs:
      - names: [worker]
        type: A
        port: 9464
  - job_name: aspectstream-alerts
    static_configs:
      - targets: [alerts:9464]
