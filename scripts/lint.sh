#!/usr/bin/env bash
# Lints all code, tests too, and type-checks it under every build tag and for every platform.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install.sh

version=2.15.0
tools="$(go env GOPATH)/bin"
if [[ "$("$tools/golangci-lint" version 2>&1)" != *"version $version "* ]]; then
  tools="$(go env GOPATH)/bin/sortie-lint-$version"
  [ -x "$tools/golangci-lint" ] || GOBIN=$tools go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
fi

echo "== Lint"
"$tools/golangci-lint" run --build-tags glfw,platforms ./...
for tags in "" headless; do
  "$tools/golangci-lint" run --build-tags "$tags" ./runtime/auto
done
"$tools/golangci-lint" run --build-tags headless ./examples/...
mapfile -t browser < <(find . -name '*_js.go' -printf '%h\n' | sort -u)
GOOS=js GOARCH=wasm "$tools/golangci-lint" run --tests=false "${browser[@]}"
echo "== Determinism"
go run ./cmd/sortie vet ./...
for tags in "" headless; do
  echo "== Type-check with tags '$tags', without cgo"
  CGO_ENABLED=0 go vet -tags "$tags" ./...
done
# "go build ./..." would link every example on every run, which no cache spares. So only the commands are linked.
for platform in windows/amd64 darwin/arm64; do
  echo "== Type-check for $platform, tests too, and link the commands"
  CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/} go vet ./...
  CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/} go build -ldflags '-s -w' ./cmd/rtype ./cmd/sortie ./cmd/igxi
done
echo "== Compile for js/wasm"
# A browser cannot listen, so the room's server and the tool that runs it are left out.
mapfile -t in_browser < <(GOOS=js GOARCH=wasm go list -e -f '{{if .GoFiles}}{{.ImportPath}}{{end}}' ./... | grep -v '/room/server$\|/cmd/sortie$')
# Asking for export data compiles each package, and links none.
GOOS=js GOARCH=wasm go list -export -f '{{with .Error}}{{.}}{{end}}' "${in_browser[@]}"
go mod tidy -diff
