apiVersion: apps/v1
kind: Deployment
metadata:
  name: aspectstream-alerts
spec:
  replicas: 1
  selector:
    matchLabels: {app: aspectstream-alerts}
  template:
    metadata:
      labels: {app: aspectstream-alerts}
    spec:
      containers:
        - name: aspectstream
          args: [alerts]
          ports: [{name: metrics, containerPort: 9464}]
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 768Mi}
          image: aspectstream
          envFrom:
            - configMapRef: {name: aspectstream}
            - secretRef: {name: aspectstream, optional: true}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
      volumes: [{name: tmp, emptyDir: {}}]
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      automountServiceAccountToken: false
      # They would add ASPECTSTREAM_* variables that are no settings, and those stop the start.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
