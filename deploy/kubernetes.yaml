# Set the image and the host, and an ingressClassName if the cluster has no default. Then:
# kubectl apply -f deploy/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shrinkage-lab
spec:
  replicas: 2
  selector:
    matchLabels: { app: shrinkage-lab }
  strategy:
    # All the new pods start together, so that two versions serve side by side for seconds only.
    rollingUpdate: { maxUnavailable: 0, maxSurge: 100% }
  template:
    metadata:
      labels: { app: shrinkage-lab }
    spec:
      terminationGracePeriodSeconds: 40 # the pause below, then up to 25 s of draining
      automountServiceAccountToken: false
      # Or Kubernetes would set SHRINKAGE_LAB_PORT to the address of the Service below.
      enableServiceLinks: false
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels: { app: shrinkage-lab }
      containers:
        - name: lab
          image: shrinkage-lab:0.1.0
          env:
            - { name: SHRINKAGE_LAB_WORKERS, value: "1" }
          ports:
            - { name: http, containerPort: 5006 }
          lifecycle:
            # The ingress hears only after a moment that a pod is stopping, and until then sends it visitors.
            preStop: { sleep: { seconds: 10 } }
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 4Gi }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 45
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 20
            timeoutSeconds: 5
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
---
apiVersion: v1
kind: Service
metadata:
  name: shrinkage-lab
spec:
  selector: { app: shrinkage-lab }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: shrinkage-lab
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: shrinkage-lab }
---
# For any controller that passes WebSockets. It needs no affinity, and no longer timeout: a socket is pinged every 25 s.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shrinkage-lab
spec:
  rules:
    - host: lab.example.edu
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: shrinkage-lab
                port: { name: http }
