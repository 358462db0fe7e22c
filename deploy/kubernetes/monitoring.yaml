# Needs the Prometheus Operator.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: aspectstream
spec:
  selector:
    matchExpressions:
      - {key: app, operator: In, values: [aspectstream-worker, aspectstream-alerts]}
  # Gives the job names that the rules and the Grafana dashboard rely on.
  jobLabel: app
  podMetricsEndpoints: [{port: metrics}]
