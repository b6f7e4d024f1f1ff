#!/bin/bash
# The shards of a search under GNU parallel, one thread each:
#
#     ./parallel.sh 64 smallest 1e11
#     digitlife merge parts/*.part -o table.csv
#
# The first argument is the number of shards, and the rest is the search. A worker that dies is retried, and goes on
# from its checkpoint. If the script itself is stopped, run it again. Give each search its own folder.
#
# GNU parallel takes more options from $PARALLEL. For machines that share this folder and have digitlife on their path:
#
#     PARALLEL='--sshloginfile machines.txt --workdir .' ./parallel.sh 64 smallest 1e11
set -euo pipefail

shards=${1:?give the number of shards, and then the search}
shift

mkdir -p parts
for shard in $(seq "$shards"); do
    [ -e "parts/$shard-of-$shards.part" ] || echo "$shard"
done | parallel --retries 3 --joblog +parts/jobs.log --quote \
    digitlife "$@" --shard "{}/$shards" --threads 1 -o "parts/{}-of-$shards.part"
