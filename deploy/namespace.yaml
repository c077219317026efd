# A namespace for sandboxes alone. The cluster refuses any pod in it that does not meet the restricted profile.
apiVersion: v1
kind: Namespace
metadata:
  name: patchcourt
  labels:
    pod-security.kubernetes.io/enforce: restricted
