# For `promtool test rules`. Each alert has a case that fires and a near miss that must not.
rule_files: [../../deploy/prometheus/rules.yml]
evaluation_interval: 1m

tests:
  - name: down, or not even discovered
    interval: 1m
    input_series:
      - {series: 'up{job="aspectstream-worker", instance="a"}', values: 0x30}
      - {series: 'up{job="aspectstream-worker", instance="b"}', values: 1x10 0x20}
      - {series: 'up{job="aspectstream-alerts", instance="c"}', values: 1x10 stale}
    alert_rule_test:
      - {eval_time: 10m, alertname: AspectstreamWorkerDown}
      - {eval_time: 10m, alertname: AspectstreamAlertsDown}
      - eval_time: 17m
        alertname: AspectstreamWorkerDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No worker is analyzing reviews
              description: Reviews wait in Kafka until one runs.
      - eval_time: 17m
        alertname: AspectstreamAlertsDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No alerts worker is running
              description: Nobody hears of spikes or critical reviews until one runs.

  - name: cut off from Kafka, but not a rebalance
    interval: 1m
    input_series:
      - {series: 'aspectstream_ready{job="aspectstream-worker", instance="a"}', values: 1x2 0x10}
      - {series: 'aspectstream_ready{job="aspectstream-worker", instance="b"}', values: 1x8 0x3}
    alert_rule_test:
      - eval_time: 10m
        alertname: AspectstreamCutOff
        exp_alerts:
          - exp_labels: {severity: critical, job: aspectstream-worker, instance: a}
            exp_annotations:
              summary: a cannot reach Kafka or join its group
              description: It reads nothing until it can.

  - name: a crash loop, but not one restart or another service's
    interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="aspectstream-worker"}', values: 0x4 300x4 600x4 900x4}
      - {series: 'process_start_time_seconds{job="aspectstream-alerts"}', values: 0x9 600x9}
      - {series: 'process_start_time_seconds{job="other"}', values: 0+60x19}
    alert_rule_test:
      - eval_time: 19m
        alertname: AspectstreamRestarting
        exp_alerts:
          - exp_labels: {severity: critical, job: aspectstream-worker}
            exp_annotations:
              summary: aspectstream-worker keeps exiting
              description: It restarted 3 times in 30 minutes. The last line of its log says why.

  - name: a stalled worker among idle and busy ones
    interval: 1m
    input_series:
      - {series: 'aspectstream_consumer_lag_records{job="aspectstream-worker", instance="stuck", partition="0"}', values: 7x20}
      - {series: 'aspectstream_reviews_total{job="aspectstream-worker", instance="stuck"}', values: 50x20}
      - {series: 'aspectstream_consumer_lag_records{job="aspectstream-worker", instance="idle", partition="1"}', values: 0x20}
      - {series: 'aspectstream_reviews_total{job="aspectstream-worker", instance="idle"}', values: 50x20}
      - {series: 'aspectstream_consumer_lag_records{job="aspectstream-worker", instance="busy", partition="2"}', values: 7x20}
      - {series: 'aspectstream_reviews_total{job="aspectstream-worker", instance="busy"}', values: 0+5x20}
      - {series: 'aspectstream_consumer_lag_records{job="aspectstream-worker", instance="refusing", partition="3"}', values: 7x20}
      - {series: 'aspectstream_dead_letters_total{job="aspectstream-worker", instance="refusing"}', values: 0+5x20}
      - {series: 'aspectstream_consumer_lag_records{job="aspectstream-worker", instance="skipping", partition="4"}', values: 7x20}
      - {series: 'aspectstream_skipped_records_total{job="aspectstream-worker", instance="skipping"}', values: 0+5x20}
    alert_rule_test:
      - eval_time: 10m
        alertname: AspectstreamStalled
        exp_alerts:
          - exp_labels: {severity: critical, job: aspectstream-worker, instance: stuck}
            exp_annotations:
              summary: Worker stuck is stalled
              description: 7 records wait for it, and it has finished none for over 5 minutes.

  - name: a growing backlog, counted once, but not a shrinking or a small one
    interval: 1m
    input_series:
      - {series: 'aspectstream_consumer_lag_records{job="growing", instance="a", partition="0"}', values: 1000+100x30}
      - {series: 'aspectstream_consumer_lag_records{job="growing", instance="b", partition="0"}', values: 900x30}
      - {series: 'aspectstream_consumer_lag_records{job="growing", instance="b", partition="1"}', values: 5x30}
      - {series: 'aspectstream_consumer_lag_records{job="backfill", partition="0"}', values: 900000-6000x30}
      - {series: 'aspectstream_consumer_lag_records{job="small", partition="0"}', values: 0+10x30}
    alert_rule_test:
      - eval_time: 20m
        alertname: AspectstreamFallingBehind
        exp_alerts:
          - exp_labels: {severity: warning, job: growing}
            exp_annotations:
              summary: growing is falling behind
              description: 3005 records wait, and the backlog is not shrinking. Add workers.

  - name: a few dead letters warn, for a while
    interval: 1m
    input_series:
      - {series: 'aspectstream_dead_letters_total{job="w", reason="invalid_json"}', values: 0x34 2x40}
      - {series: 'aspectstream_dead_letters_total{job="w", reason="too_long"}', values: 9x75}
      - {series: 'aspectstream_reviews_total{job="w"}', values: 0x75}
    alert_rule_test:
      - eval_time: 45m
        alertname: AspectstreamDeadLetters
        exp_alerts:
          - exp_labels: {severity: warning, job: w, reason: invalid_json}
            exp_annotations:
              summary: "Reviews are being refused: invalid_json"
              description: About 2 in 30 minutes. They are kept in the dead-letter topic.
      - {eval_time: 45m, alertname: AspectstreamMostlyDeadLetters}
      - {eval_time: 70m, alertname: AspectstreamDeadLetters}

  - name: dead letters page when they outnumber analyses
    interval: 1m
    input_series:
      - {series: 'aspectstream_dead_letters_total{job="changed"}', values: 0+10x30}
      - {series: 'aspectstream_reviews_total{job="changed"}', values: 0+1x30}
      - {series: 'aspectstream_dead_letters_total{job="busy"}', values: 0+10x30}
      - {series: 'aspectstream_reviews_total{job="busy"}', values: 0+1000x30}
    alert_rule_test:
      - eval_time: 20m
        alertname: AspectstreamMostlyDeadLetters
        exp_alerts:
          - exp_labels: {severity: critical, job: changed}
            exp_annotations:
              summary: More reviews are refused than analyzed
              description: A producer has probably changed its format. The reviews are kept in the dead-letter topic.

  - name: notifications that keep failing, but not a blip
    interval: 1m
    input_series:
      - {series: 'aspectstream_notification_failures_total{job="failing"}', values: 0+2x30}
      - {series: 'aspectstream_notification_failures_total{job="blip"}', values: 0x11 3x19}
    alert_rule_test:
      - eval_time: 15m
        alertname: AspectstreamNotificationsFailing
        exp_alerts:
          - exp_labels: {severity: critical, job: failing}
            exp_annotations:
              summary: Review alerts are not reaching Alertmanager
              description: They are still written to the alerts topic, and delivery is being retried.
