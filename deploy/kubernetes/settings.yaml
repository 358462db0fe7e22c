# Every command reads these. Secrets, such as ASPECTSTREAM_SASL_PASSWORD, go in a Secret of the same name.
apiVersion: v1
kind: ConfigMap
metadata:
  name: aspectstream
data:
  ASPECTSTREAM_BROKER: kafka.kafka.svc:9092
  ASPECTSTREAM_ALERTMANAGER: http://alertmanager-operated.monitoring.svc:9093
  ASPECTSTREAM_METRICS_HOST: 0.0.0.0
  ASPECTSTREAM_LOG_FORMAT: json
