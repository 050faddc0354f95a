# Set the image, the host and the ingress class, then: kubectl apply -f deploy/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shrinkage-lab
spec:
  replicas: 2
  selector:
    matchLabels: { app: shrinkage-lab }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: { app: shrinkage-lab }
    spec:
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
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shrinkage-lab
  annotations:
    # Affinity keeps a page and its scripts on one version during an upgrade; nothing else needs it.
    # By cookie, not by address, so that a campus behind one address still spreads over the pods.
    nginx.ingress.kubernetes.io/affinity: cookie
    nginx.ingress.kubernetes.io/proxy-read-timeout: "120"
spec:
  ingressClassName: nginx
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
