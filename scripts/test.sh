#!/usr/bin/env bash
# Runs every test, on all three backends. Tests start their own displays and sound servers.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install.sh

export SORTIE_FULL=1
log=$(mktemp)
trap 'rm -f "$log"' EXIT

# run TITLE ARGUMENT... runs go test, and shows its verdicts and every skip.
run() {
  echo "== $1"
  shift
  if ! go test -v -timeout 30m "$@" >"$log" 2>&1; then
    grep -vE '^ *(=== |--- PASS|PASS$|\? )' "$log"
    exit 1
  fi
  grep '^ok' "$log"
  if grep -B1 -e '--- SKIP' "$log" && [ -n "${SORTIE_SAMPLES:-}" ]; then
    echo "With the samples present, no test may skip." >&2
    exit 1
  fi
}

# Tests of the other processors need only Go, so they leave SORTIE_FULL's programs alone.
portable=(./geom ./engine ./engine/collide ./engine/particle)

run "Ebitengine and headless" ./...
run "GLFW" -tags glfw ./runtime/glfw
run "Examples" -tags headless ./examples/...
run "Race detector" -race ./ecs ./assets ./assets/vfs ./runtime/internal/mixer ./runtime/headless
if grep -qw avx2 /proc/cpuinfo; then
  GOAMD64=v3 run "Fused multiply-add" "${portable[@]}"
fi
PATH="$PATH:$(go env GOROOT)/lib/wasm" GOOS=js GOARCH=wasm run "WebAssembly" -run 'SameBits|Replay' ./geom ./engine

echo "== Outside modules"
scripts/outside.sh
