#!/usr/bin/env bash
# Proves that a module outside this one can get Sortie, and install its commands, with no
# replace directive: first from a git URL, and then from a module zip alone.
# It publishes the working tree into a temporary folder, and takes all else from the module cache.
set -euo pipefail
cd "$(dirname "$0")/.."

module=$(go list -m)
version=v0.0.1
commands=(cmd/*)
# Unlike "go mod download", this also fetches what the libraries' own tests import, which a new game's tidy reads.
go mod tidy -diff
libraries="file://$(go env GOMODCACHE)/cache/download"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "outside.sh: $*" >&2
  exit 1
}

# quietly COMMAND... shows the command's output only if it fails.
quietly() {
  "$@" >"$work/log" 2>&1 || fail "'$*' failed:"$'\n'"$(cat "$work/log")"
}

mkdir "$work/repository"
git ls-files -z --cached --others --exclude-standard |
  tar --null --files-from - --ignore-failed-read --create | tar --extract --directory "$work/repository"

# From here on, neither git nor Go can use the network or the user's settings. The made-up version
# stays out of the real module cache, and with -trimpath the build cache serves in any folder.
unset "${!GIT_@}"
export GIT_ALLOW_PROTOCOL=file GIT_CONFIG_GLOBAL=$work/gitconfig GIT_CONFIG_NOSYSTEM=1
GOCACHE=$(go env GOCACHE) PATH="$(go env GOROOT)/bin:$PATH"
export GOCACHE GOENV=off GOWORK=off GOTOOLCHAIN=local GOSUMDB=off GOPRIVATE='' CGO_ENABLED=0
export GOMODCACHE=$work/modules GOFLAGS='-trimpath -modcacherw -buildvcs=false'

cd "$work/repository"
git init --quiet --initial-branch main
git add --all
git -c user.name=test -c user.email=test@example.invalid commit --quiet --message "The working tree"
git tag "$version"

# prove ROUTE does what a newcomer does, in an empty folder.
prove() {
  mkdir "$work/$1"
  cd "$work/$1"
  export GOBIN=$PWD/bin XDG_CONFIG_HOME=$PWD/config
  for command in "${commands[@]}"; do
    quietly go install "$module/$command@latest"
    quietly go version -m "bin/${command#cmd/}"
    grep -q "mod.$module.$version.h1:" "$work/log" || fail "$command was not built from $module@$version"
    quietly "bin/${command#cmd/}" --help
  done
  quietly bin/sortie new game
  cd game
  quietly go mod tidy
  ! grep replace go.mod || fail "go.mod has a replace directive"
  [ "$(go list -m -f '{{.Dir}}' "$module")" = "$GOMODCACHE/$module@$version" ] || fail "the game does not use the download"
  quietly go build
  quietly go build -tags headless
  CGO_ENABLED=1 quietly go build -tags glfw
  quietly go tool sortie check data
  quietly go test -vet=off -count=1 -v
  grep -q -e '--- PASS' "$work/log" || fail "the new game ran no test"
  echo "ok  	from $1: installed ${commands[*]#cmd/}; built a new game for each backend, and tested it"
}

git config --global "url.file://$work/repository.insteadOf" "https://$module"
GOPROXY=$libraries GONOPROXY=$module prove git

# The zip is the one that Go made of the tag. The repository and every other trace of it go.
mkdir -p "$work/proxy/$module/@v"
cp "$GOMODCACHE/cache/download/$module/@v/$version".{zip,mod,info} "$work/proxy/$module/@v"
echo "$version" >"$work/proxy/$module/@v/list"
rm -rf "$work/repository" "${GOMODCACHE:?}"/{cache/vcs,"cache/download/$module","$module@$version"}
GOPROXY=file://$work/proxy,$libraries GONOPROXY=none GOVCS='*:off' prove zip
