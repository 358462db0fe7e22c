# docs/operations.md says what to do about each.
groups:
  - name: aspectstream
    rules:
      - record: job:aspectstream_consumer_lag_records:sum
        # During a rebalance two workers may report the same partition.
        expr: sum by (job) (max by (job, topic, partition) (aspectstream_consumer_lag_records))

      - alert: AspectstreamWorkerDown
        expr: absent(up{job="aspectstream-worker"} == 1)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No worker is analyzing reviews
          description: Reviews wait in Kafka until one runs.

      - alert: AspectstreamAlertsDown
        expr: absent(up{job="aspectstream-alerts"} == 1)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No alerts worker is running
          description: Nobody hears of spikes or critical reviews until one runs.

      # Such a worker is up and sees no lag, so no other rule would fire.
      - alert: AspectstreamCutOff
        expr: max by (job, instance) (aspectstream_ready) == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} cannot reach Kafka or join its group"
          description: It reads nothing until it can.

      - alert: AspectstreamRestarting
        expr: max by (job) (changes(process_start_time_seconds{job=~"aspectstream-.+"}[30m])) >= 3
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.job }} keeps exiting"
          description: It restarted {{ $value }} times in 30 minutes. The last line of its log says why.

      - alert: AspectstreamStalled
        expr: |
          sum by (job, instance) (aspectstream_consumer_lag_records{job="aspectstream-worker"}) > 0
          unless sum by (job, instance) (rate(aspectstream_reviews_total[2m])) > 0
          unless sum by (job, instance) (rate(aspectstream_dead_letters_total[2m])) > 0
          unless sum by (job, instance) (rate(aspectstream_skipped_records_total[2m])) > 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: Worker {{ $labels.instance }} is stalled
          description: "{{ $value }} records wait for it, and it has finished none for over 5 minutes."

      # A backlog that shrinks, as after a backfill, needs nobody.
      - alert: AspectstreamFallingBehind
        expr: |
          job:aspectstream_consumer_lag_records:sum > 1000
          and deriv(job:aspectstream_consumer_lag_records:sum[10m]) >= 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.job }} is falling behind"
          description: "{{ $value }} records wait, and the backlog is not shrinking. Add workers."

      - alert: AspectstreamDeadLetters
        expr: sum by (job, reason) (increase(aspectstream_dead_letters_total[30m])) > 0
        labels:
          severity: warning
        annotations:
          summary: "Reviews are being refused: {{ $labels.reason }}"
          description: About {{ $value | printf "%.0f" }} in 30 minutes. They are kept in the dead-letter topic.

      - alert: AspectstreamMostlyDeadLetters
        expr: |
          sum by (job) (increase(aspectstream_dead_letters_total[15m])) > 10
          > sum by (job) (increase(aspectstream_reviews_total[15m]))
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: More reviews are refused than analyzed
          description: A producer has probably changed its format. The reviews are kept in the dead-letter topic.

      - alert: AspectstreamNotificationsFailing
        expr: sum by (job) (rate(aspectstream_notification_failures_total[5m])) > 0
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: Review alerts are not reaching Alertmanager
          description: They are still written to the alerts topic, and delivery is being retried.
