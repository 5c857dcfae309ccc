#!/usr/bin/env bash
# Runs every test, on all three backends. Tests start their own displays and sound servers.
# With "race" it runs them under the race detector, and with "endure" it plays the game at length.
# With "platforms" it runs checks/platforms, and nothing else.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install.sh "$@"

export SORTIE_FULL=1
log=$(mktemp)
trap 'rm -f "$log"' EXIT

# run TITLE ARGUMENT... runs go test, and shows its verdicts and every skip. `make lint` does the vetting.
run() {
  echo "== $1"
  shift
  if ! go test -v -vet=off -timeout 30m "$@" >"$log" 2>&1; then
    grep -vE '^ *(=== |--- PASS|PASS$|\? )' "$log"
    exit 1
  fi
  grep -oE '^ok.*|NOT RUN: .*' "$log"
  if grep -B1 -e '--- SKIP' "$log" && [ -n "${SORTIE_SAMPLES:-}" ]; then
    echo "With the samples present, no test may skip." >&2
    exit 1
  fi
}

# everything FLAG... runs the tests of each backend.
everything() {
  run "Ebitengine and headless" "$@" ./...
  run "GLFW" "$@" -tags glfw ./runtime/glfw
  run "The game on GLFW" "$@" -tags glfw -run Endurance ./cmd/rtype
  run "Examples" "$@" -tags headless ./examples/...
}

case ${1:-} in
race)
  everything -race -timeout 60m
  exit
  ;;
platforms)
  # Go cannot see that these tests depend on what they build, so it must not reuse their results.
  run "Other platforms" -count 1 -tags platforms ./checks/platforms
  exit
  ;;
endure)
  for tags in "" glfw; do
    go test -v -timeout 30m -count 1 -tags "$tags" -run Endurance ./cmd/rtype -endure 20m
  done
  exit
  ;;
esac

# Tests of the other processors need only Go, so they leave SORTIE_FULL's programs alone.
portable=(./geom ./engine ./engine/collide ./engine/physics ./engine/particle)

everything
run "Race detector" -race ./ecs ./assets ./assets/vfs ./runtime/internal/mixer ./runtime/headless ./engine/netplay/room/...
if grep -qw avx2 /proc/cpuinfo; then
  GOAMD64=v3 run "Fused multiply-add" "${portable[@]}"
  GOAMD64=v3 run "Fused multiply-add in sight lines" -run SameBits ./engine/light
fi
PATH="$PATH:$(go env GOROOT)/lib/wasm" GOOS=js GOARCH=wasm run "WebAssembly" -run 'SameBits|Replay' ./geom ./internal/fmin ./engine ./engine/physics ./engine/light ./engine/nav ./engine/particle

echo "== Outside modules"
scripts/outside.sh
