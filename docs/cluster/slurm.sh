#!/bin/bash
# One shard of a search for each task of a Slurm job array. Submit it from a folder that every node sees:
#
#     sbatch --array=1-100 --cpus-per-task=16 slurm.sh 100 smallest 1e12
#     digitlife merge parts/*.part -o table.csv
#
# The first argument is the number of shards, and the rest is the search. To retry, requeue a task or submit the same
# line again: a finished shard is skipped, and any other goes on from its checkpoint. Give each search its own folder.
#
#SBATCH --job-name=digitlife
#SBATCH --ntasks=1
#SBATCH --mem=200M
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

shards=${1:?give the number of shards, and then the search}
shift
shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-$shards}
part=parts/$shard-of-$shards.part

mkdir -p parts
[ -e "$part" ] || exec digitlife "$@" --shard "$shard/$shards" --threads "${SLURM_CPUS_PER_TASK:-1}" -o "$part"
