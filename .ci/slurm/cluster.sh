# A cluster in the current folder: the hosts c1 to c4, and three with two made-up GPUs each. Slurm
# knows the vendor of those of `amd` and `nvidia`, but not of `any`. It needs namespaces of its own.

# wait_until COMMAND...
wait_until() {
  local end=$((SECONDS + 45))
  while ((SECONDS < end)); do
    ! "$@" 2>/dev/null || return 0
    sleep 0.1
  done
  fail "This never came true: $*" "$(squeue)" "$(sinfo)" "$(tail controller.log ./*.out)"
}

all_hosts_are_idle() { [[ $(sinfo --noheader --format=%t | sort -u) == idle ]]; }

# Ends the host's daemon, its steps and their tasks without a word. Slurm would take minutes to notice.
cut_power_of() {
  local tasks steps
  mapfile -t tasks < <(grep -lzsx "SLURMD_NODENAME=$1" /proc/[0-9]*/environ | cut -d/ -f3)
  mapfile -t steps < <(ps -o ppid= "${tasks[@]}" | tr -d ' ' | grep -xFf <(pgrep slurmstepd))
  kill -KILL "$(cat "$1.pid")" "${steps[@]}" "${tasks[@]}" 2>/dev/null || true
  scontrol update NodeName="$1" State=DOWN Reason=test
}

restore_power_of() {
  rm -r "spool/$1" && mkdir "spool/$1"
  slurmd -N "$1"
  scontrol update NodeName="$1" State=RESUME
}

start_cluster() {
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo # With 127.0.0.1 alone, the C library resolves no name for Slurm.
  hostname localhost
  export SLURM_CONF=$PWD/slurm.conf
  mkdir state spool
  cat >slurm.conf <<END
ClusterName=assay
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthType=auth/none
CredType=cred/none
SlurmUser=root
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool/%n
SlurmctldPidFile=$PWD/controller.pid
SlurmdPidFile=$PWD/%n.pid
SlurmctldLogFile=$PWD/controller.log
SlurmdLogFile=$PWD/%n.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
KillWait=2
GresTypes=gpu
Prolog=$PWD/prolog
NodeName=c[1-4] NodeHostname=localhost NodeAddr=127.0.0.1 Port=[17001-17004] CPUs=2
NodeName=amd,nvidia,any NodeHostname=localhost NodeAddr=127.0.0.1 Port=[17005-17007] CPUs=2 Gres=gpu:2
PartitionName=cpu Nodes=c[1-4] Default=YES
PartitionName=gpu Nodes=amd,nvidia,any
END
  ln -s /dev/null gpu0 # Slurm wants devices.
  ln -s /dev/zero gpu1
  cat >gres.conf <<END
NodeName=amd Name=gpu File=$PWD/gpu[0-1] Flags=amd_gpu_env
NodeName=nvidia Name=gpu File=$PWD/gpu[0-1] Flags=nvidia_gpu_env
NodeName=any Name=gpu File=$PWD/gpu[0-1]
END
  printf '#!/bin/sh\n' >prolog
  chmod +x prolog
  slurmctld
  for host in c{1..4} amd nvidia any; do mkdir "spool/$host" && slurmd -N "$host"; done
  wait_until all_hosts_are_idle
}
