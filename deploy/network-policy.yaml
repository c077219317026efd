# No traffic to or from a sandbox. Two of the network probe's pods lack the label, as its control.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: patchcourt-deny-all
  namespace: patchcourt
spec:
  podSelector:
    matchLabels:
      patchcourt.network: denied
  policyTypes: [Ingress, Egress]
