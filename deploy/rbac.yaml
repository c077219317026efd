# All that the judge needs. Sandboxes do not run under this account, and get no token.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: judge
  namespace: patchcourt
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: judge
  namespace: patchcourt
rules:
  - apiGroups: ['']
    resources: [pods]
    verbs: [create, get, list, delete]
  # A WebSocket starts with a GET; newer clusters ask for `create` as well.
  - apiGroups: ['']
    resources: [pods/exec, pods/attach]
    verbs: [get, create]
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: judge
  namespace: patchcourt
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: judge }
subjects:
  - { kind: ServiceAccount, name: judge, namespace: patchcourt }
---
# Optional. With it the judge counts its slots from the nodes, and knows which architectures the cluster has.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: patchcourt-read-nodes
rules:
  - apiGroups: ['']
    resources: [nodes]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: patchcourt-read-nodes
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: patchcourt-read-nodes }
subjects:
  - { kind: ServiceAccount, name: judge, namespace: patchcourt }
