#!/usr/bin/env bash
# One task of the job array that slurm-submit.sh starts.
#SBATCH --job-name=clt
#SBATCH --time=30
set -euo pipefail

folder=$1
shift
exec clt run "$@" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --allow-empty \
    -j "$SLURM_CPUS_ON_NODE" --json "$folder/shard-$SLURM_ARRAY_TASK_ID.jsonl"
