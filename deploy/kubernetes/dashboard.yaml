apiVersion: apps/v1
kind: Deployment
metadata:
  name: aspectstream-dashboard
spec:
  replicas: 1
  selector:
    matchLabels: {app: aspectstream-dashboard}
  template:
    metadata:
      labels: {app: aspectstream-dashboard}
    spec:
      containers:
        - name: aspectstream
          args: [dashboard, --host, 0.0.0.0, --port, "8080"]
          env:
            - name: ASPECTSTREAM_PASSWORD
              valueFrom:
                secretKeyRef: {name: aspectstream-dashboard, key: password}
          ports: [{name: http, containerPort: 8080}]
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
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
---
apiVersion: v1
kind: Service
metadata:
  name: aspectstream-dashboard
spec:
  selector: {app: aspectstream-dashboard}
  ports: [{name: http, port: 8080, targetPort: http}]
