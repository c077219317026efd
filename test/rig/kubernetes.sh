#!/bin/bash
# Runs a command against a real one-node Kubernetes cluster with deploy/ applied, then removes the cluster.
#   test/rig/kubernetes.sh "IMAGE..." COMMAND...
# The images are copied in from the engine at PATCHCOURT_TEST_DOCKER_HOST. KUBECONFIG has the rights of deploy/rbac.yaml,
# and PATCHCOURT_TEST_KUBECONFIG has all. The cluster enforces no NetworkPolicy.
# The cluster and the command have network, mount, process and cgroup namespaces of their own, so that the kubelet
# neither sees other engines' containers nor can be reached from the machine.
. "$(dirname "$0")/common.sh"

tools=$rig_state/kubernetes
export DOCKER_HOST=${PATCHCOURT_TEST_DOCKER_HOST:?test/rig/docker.sh starts an engine for it}
controllers=(blkio cpu cpuacct cpuset devices freezer memory pids systemd)

cgroup_of() {
  echo "/sys/fs/cgroup/$1$(sed -En "s/^[0-9]+:(name=)?$1://p" /proc/$$/cgroup)/patchcourt-rig-$$"
}

clean_up() {
  for controller in "${controllers[@]}"; do find "$(cgroup_of "$controller")" -depth -type d -delete || true; done
  rm -rf "$RIG_CLUSTER"
}

if [ -z "${RIG_CLUSTER:-}" ]; then
  [ -e /sys/fs/cgroup/cpuacct/tasks ] || { echo 'This rig needs cgroup v1.' >&2 && exit 1; }
  [ -x "$tools/bin/kubelet" ] || micromamba create --yes --quiet --prefix "$tools" --channel conda-forge \
    kubernetes-server=1.34 kubernetes-node=1.34 kubernetes-client=1.34 etcd >&2
  need_packages containernetworking-plugins busybox-static openssl docker-registry openssh-server openssh-client
  docker image inspect rig/pause:1 >/dev/null 2>&1 ||
    tar -C /bin -c busybox | docker import -c 'ENTRYPOINT ["/busybox","sleep","2147483647"]' - rig/pause:1 >/dev/null
  RIG_CLUSTER=$(mktemp -d)
  export RIG_CLUSTER PATH=$PATH:$tools/bin
  trap clean_up EXIT
  (
    for controller in "${controllers[@]}"; do
      group=$(cgroup_of "$controller")
      mkdir "$group"
      [ "$controller" != cpuset ] || for file in cpus mems; do cat "$group/../cpuset.$file" >"$group/cpuset.$file"; done
      [ "$controller" != pids ] || echo 4096 >"$group/pids.max"
      # As a group, its many processes would together get the share of one.
      [ "$controller" != cpu ] || echo 6144 >"$group/cpu.shares"
      echo "$BASHPID" >"$group/cgroup.procs"
    done
    exec unshare --net --mount --pid --cgroup --fork --kill-child --mount-proc "$0" "$@"
  )
  exit
fi

read -ra images <<<"$1"
shift
state=$RIG_CLUSTER
deploy=$(dirname "$0")/../../deploy

await() {
  for _ in $(seq 360); do if "$@" >/dev/null 2>&1; then return; fi; sleep 0.5; done
  tail -n 5 "$state"/*.log >&2
  echo "The cluster did not start: $* kept failing." >&2
  exit 1
}

write_kubeconfig() {
  cat >"$1" <<YAML
apiVersion: v1
kind: Config
current-context: rig
clusters: [{ name: rig, cluster: { server: "https://localhost:6443", certificate-authority: $state/certs/apiserver.crt } }]
users: [{ name: rig, user: { token: "$2" } }]
contexts: [{ name: rig, context: { cluster: rig, user: rig, namespace: patchcourt } }]
YAML
}

umount --recursive --lazy /sys/fs/cgroup
mount -t tmpfs cgroups /sys/fs/cgroup
for controller in "${controllers[@]}"; do
  mkdir "/sys/fs/cgroup/$controller"
  mount -t cgroup -o "${controller/systemd/none,name=systemd}" cgroup "/sys/fs/cgroup/$controller"
done
for folder in /run/containerd /run/netns /var/lib/cni /var/lib/kubelet /var/log; do
  mkdir -p $folder
  mount -t tmpfs private $folder
done
mount --make-rshared /
ip link set lo up
ip link add node type bridge
ip addr add 10.99.0.1/24 dev node
ip link set node up
# The kubelet would change these settings for the whole machine; show it the values that it wants.
for setting in vm/overcommit_memory=1 kernel/panic=10 kernel/panic_on_oops=1; do
  file=$(mktemp -p "$state")
  echo "${setting#*=}" >"$file"
  mount --bind "$file" "/proc/sys/${setting%=*}"
done

mkdir "$state/cni"
cat >"$state/cni/10.conflist" <<JSON
{"cniVersion":"0.4.0","name":"pods","plugins":[{"type":"ptp",
 "ipam":{"type":"host-local","dataDir":"$state/ipam","subnet":"10.98.0.0/24"}}]}
JSON
cat >"$state/containerd.toml" <<TOML
version = 2
root = "$state/containerd"
state = "$state/containerd-state"
grpc.address = "$state/containerd.sock"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "docker.io/rig/pause:1"
restrict_oom_score_adj = true
disable_hugetlb_controller = true
cni = { bin_dir = "/usr/lib/cni", conf_dir = "$state/cni" }
TOML
cat >"$state/kubelet.yaml" <<YAML
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix://$state/containerd.sock
cgroupDriver: cgroupfs
podPidsLimit: 256
enforceNodeAllocatable: []
failSwapOn: false
oomScoreAdj: 0
imageGCHighThresholdPercent: 100
evictionHard: { nodefs.available: "0%", imagefs.available: "0%" }
podLogsDir: $state/pod-logs
authentication: { anonymous: { enabled: true }, webhook: { enabled: false } }
authorization: { mode: AlwaysAllow }
featureGates: { KubeletInUserNamespace: true }
YAML
token=$(openssl rand -hex 16)
echo "$token,admin,1,system:masters" >"$state/tokens.csv"
openssl genrsa -out "$state/accounts.key" 2048 2>/dev/null
export KUBECONFIG=$state/admin.yaml KUBECACHEDIR=$state/cache
write_kubeconfig "$KUBECONFIG" "$token"

containerd -c "$state/containerd.toml" >"$state/containerd.log" 2>&1 &
etcd --data-dir "$state/etcd" --unsafe-no-fsync >"$state/etcd.log" 2>&1 &
kube-apiserver --etcd-servers=http://127.0.0.1:2379 --cert-dir="$state/certs" --advertise-address=10.99.0.1 \
  --service-account-key-file="$state/accounts.key" --service-account-signing-key-file="$state/accounts.key" \
  --service-account-issuer=rig --token-auth-file="$state/tokens.csv" --service-cluster-ip-range=10.97.0.0/24 \
  --authorization-mode=RBAC --disable-admission-plugins=ServiceAccount,TaintNodesByCondition \
  --kubelet-preferred-address-types=InternalIP >"$state/api.log" 2>&1 &
await test -S "$state/containerd.sock"
for image in rig/pause:1 "${images[@]}"; do
  docker save "$image" | ctr -a "$state/containerd.sock" -n k8s.io images import --all-platforms - >/dev/null
done
await kubectl get --raw /readyz
kube-scheduler --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port=0 >"$state/scheduler.log" 2>&1 &
kubelet --config "$state/kubelet.yaml" --kubeconfig "$KUBECONFIG" --root-dir "$state/kubelet" \
  --cert-dir "$state/kubelet-certs" --node-ip 10.99.0.1 >"$state/kubelet.log" 2>&1 &
kubectl apply -f "$deploy" >/dev/null
write_kubeconfig "$state/judge.yaml" "$(kubectl create token judge --duration 24h)"
await sh -c 'kubectl get nodes | grep " Ready"'

export PATCHCOURT_TEST_KUBECONFIG=$KUBECONFIG
KUBECONFIG=$state/judge.yaml "$@"
