#!/usr/bin/env bash
# Fuzzes each target in turn, for five minutes or the time given. Go saves a failing input under testdata/fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."

failed=0
while IFS=: read -r file target; do
  echo "== $(dirname "$file") ${target#func }"
  go test -run '^$' -fuzz "^${target#func }\$" -fuzztime "${1:-5m}" -fuzzminimizetime 200x "$(dirname "$file")" | grep -v '^fuzz: ' || failed=1
done < <(grep -ro --include '*_test.go' '^func Fuzz\w*' .)
exit $failed
