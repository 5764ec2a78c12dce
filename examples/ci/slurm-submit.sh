#!/usr/bin/env bash
# Usage: slurm-submit.sh SHARDS FOLDER CLT-RUN-ARGUMENTS...
# Runs clt as a Slurm job array, then merges the shards into FOLDER and exits as `clt report` does.
# clt, the specs and FOLDER must be at the same paths on every node. Ask for resources through sbatch's own
# variables, such as SBATCH_PARTITION=gpu or SBATCH_GRES=gpu:1.
set -euo pipefail

(($# >= 3)) || { echo "Usage: $0 SHARDS FOLDER CLT-RUN-ARGUMENTS..." >&2 && exit 2; }
shards=$1
folder=$2
shift 2

mkdir -p "$folder"
# A shard left by an earlier run would hide one that is lost in this one.
rm -f "$folder"/shard-*.jsonl

# A failing shard is for the merge to judge, so only a refused submission ends the script here.
job=$(sbatch --parsable --wait --array="1-$shards" --output="$folder/shard-%a.log" \
    "$(dirname "$0")/slurm-shard.sh" "$folder" "$@") || [[ -n $job ]]

clt report "$folder"/shard-*.jsonl --json "$folder/results.jsonl" --junit "$folder/junit.xml" --html "$folder/report.html"
