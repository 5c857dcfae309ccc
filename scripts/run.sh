#!/usr/bin/env bash
# Plays the game or, with no display, has the autopilot play and films it.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ "$(go env GOOS)" != linux ] || [ -n "${DISPLAY:-}" ]; then
  exec go run ./cmd/rtype
fi
echo "There is no display, so the autopilot plays headless."
mkdir -p build
go run -tags headless ./cmd/rtype -demo -uncapped -seed 1 -ticks 3100 -gif build/rtype.gif
echo "Watch it in $PWD/build/rtype.gif"
