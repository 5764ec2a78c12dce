#!/usr/bin/env bash
# Usage: deqp-runner.sh OUTPUT BASELINE FLAKES PATH...
# Runs specs under Mesa's deqp-runner (`cargo install deqp-runner`), which judges them by its own baseline and flakes
# files. Both may be empty; OUTPUT/failures.csv then serves as the next baseline.
# CLT names the program, and CLT_OPTIONS holds further options of `clt run`, such as `--device rusticl`.
set -euo pipefail

(($# >= 4)) || { sed -n '2,5s/^# //p' "$0" >&2 && exit 2; }
adapter=$(dirname "$(realpath "$0")")/clt-deqp
output=$1 baseline=$2 flakes=$3
shift 3
read -ra options <<<"${CLT_OPTIONS:-}"
# deqp-runner starts its program in that program's folder.
export CLT_FOLDER=$PWD

mkdir -p "$output"
"$adapter" --list "$@" >"$output/cases.txt"
# clt has a time-out for each case, so this one only guards against clt itself.
exec deqp-runner run --deqp "$adapter" --caselist "$output/cases.txt" --output "$output" \
    --baseline "$baseline" --flakes "$flakes" --timeout 900 -- "$@" "${options[@]}"
