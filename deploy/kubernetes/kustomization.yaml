apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [settings.yaml, worker.yaml, alerts.yaml, dashboard.yaml, autoscaling.yaml, monitoring.yaml]
images:
  # Where you pushed the image that deploy/Dockerfile builds.
  - {name: aspectstream, newName: registry.example.com/aspectstream, newTag: 0.1.0}
