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
            - { name: SHRINKAGE_LAB_REDIS, value: "redis://shrinkage-lab-redis:6379" }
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
# It only passes live rooms' messages between the replicas. It saves nothing, and rooms outlast it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shrinkage-lab-redis
spec:
  replicas: 1
  selector:
    matchLabels: { app: shrinkage-lab-redis }
  strategy:
    type: Recreate # replicas that used two at once would not hear each other
  template:
    metadata:
      labels: { app: shrinkage-lab-redis }
    spec:
      automountServiceAccountToken: false
      containers:
        - name: redis
          image: redis:7.2-alpine
          command: ["redis-server", "--save", "", "--appendonly", "no"]
          ports:
            - { name: redis, containerPort: 6379 }
          resources:
            requests: { cpu: 50m, memory: 32Mi }
            limits: { memory: 256Mi }
          readinessProbe:
            tcpSocket: { port: redis }
            periodSeconds: 2
          livenessProbe:
            exec: { command: [redis-cli, ping] }
            periodSeconds: 20
            timeoutSeconds: 5
          securityContext:
            runAsNonRoot: true
            runAsUser: 999
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
---
apiVersion: v1
kind: Service
metadata:
  name: shrinkage-lab-redis
spec:
  selector: { app: shrinkage-lab-redis }
  ports:
    - { name: redis, port: 6379, targetPort: redis }
---
# Whoever can reach Redis can read answers and steer rooms. If the cluster enforces no such policy, give Redis a password.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: shrinkage-lab-redis
spec:
  podSelector:
    matchLabels: { app: shrinkage-lab-redis }
  ingress:
    - from:
        - podSelector:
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
