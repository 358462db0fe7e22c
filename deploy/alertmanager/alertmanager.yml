templates: [notification.tmpl]

route:
  # Prometheus' alerts about the service itself.
  receiver: operators
  group_by: [alertname, job]
  routes:
    - matchers: [kind="spike"]
      receiver: spikes
      group_by: [alert_id]
      group_wait: 0s
      repeat_interval: 24h
    - matchers: [kind="critical"]
      receiver: critical-reviews
      group_by: [alert_id]
      group_wait: 0s

# As they stand these notify nobody: alerts only show on Alertmanager's own page. Uncomment the lines for Slack, and
# put its webhook's address in the file that they name, or add any other receiver.
receivers:
  - name: operators
    # slack_configs: [{api_url_file: slack-url, send_resolved: true}]
  - name: spikes
    # slack_configs: [{api_url_file: slack-url, send_resolved: true}]
  # A critical alert expires after an hour, which would read as if the case were over.
  - name: critical-reviews
    # slack_configs: [{api_url_file: slack-url, send_resolved: false}]
