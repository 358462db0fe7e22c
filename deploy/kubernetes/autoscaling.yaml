# Needs KEDA. A secured broker also needs a TriggerAuthentication.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: aspectstream-worker
spec:
  scaleTargetRef: {name: aspectstream-worker}
  minReplicaCount: 1
  # The input topic's partitions: more workers than that would idle.
  maxReplicaCount: 6
  triggers:
    - type: kafka
      metadata:
        bootstrapServersFromEnv: ASPECTSTREAM_BROKER
        consumerGroup: aspectstream
        topic: reviews
        # Records for each worker. A smaller backlog is gone before a new pod has joined.
        lagThreshold: "5000"
        offsetResetPolicy: earliest
