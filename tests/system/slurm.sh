#!/usr/bin/env bash
# slurm.sh FOLDER
# A one-node Slurm, whose SLURM_CONF is FOLDER/slurm.conf. Run it as root in new network and process
# namespaces: it then has no network but loopback, and takes all of its jobs with it when it ends.
# It prints a line when it is ready.
set -euo pipefail

folder=$1
mkdir -p "$folder/state" "$folder/spool"
ip link set lo up
ip address add 127.0.0.2/8 dev lo # Or the resolver takes it that there is no IPv4.

# The node has whatever is claimed here, and nothing holds a job to its share.
export SLURM_CONF=$folder/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthType=auth/none
CredType=cred/none
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
KillWait=120
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=8192
PartitionName=main Nodes=node Default=yes
END

/usr/sbin/slurmctld -D -c &>"$folder/slurmctld.log" &
/usr/sbin/slurmd -D -N node &>"$folder/slurmd.log" &
until [[ $(sinfo --noheader --format=%T) == idle ]]; do
  kill -0 %1 && kill -0 %2 || exit
  sleep 0.1
done
echo '{}'
wait
