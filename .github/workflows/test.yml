name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Linux, ${{ matrix.targets }}
    strategy:
      fail-fast: false
      matrix:
        targets: [lint test, platforms]
    runs-on: ubuntu-latest
    # Debian, whose packages scripts/install.sh names. Ubuntu's Chromium is a snap.
    container:
      image: golang:1.26-bookworm
      # The network tests make namespaces of their own, which Docker's default profiles forbid.
      options: --init --shm-size=1g --security-opt seccomp=unconfined --security-opt apparmor=unconfined --cap-add SYS_ADMIN --cap-add NET_ADMIN
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: |
            /go
            ~/.cache/go-build
          key: go-${{ matrix.targets }}-${{ hashFiles('go.sum', 'scripts/lint.sh') }}
      - run: make ${{ matrix.targets }}

  # The tests that work a window from outside need X11, so here they skip, and the game is run in their place.
  desktop:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: Windows, runner: windows-latest}
          - {name: macOS, runner: macos-latest}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.x
      - name: Test
        run: go test -timeout 30m ./...
      - name: Test the examples
        run: go test -timeout 30m -tags headless ./examples/...
      # Windows runners have no OpenGL 4.1, so this backend is only built.
      - name: Build the game on GLFW
        run: go build -tags glfw -o build/ ./cmd/rtype
      - name: Record a game with no window, and play it back in one
        run: |
          go run -tags headless ./cmd/rtype -demo -uncapped -seed 1 -ticks 3000 -record build/demo.replay
          go run ./cmd/rtype -uncapped -report -replay build/demo.replay -screenshot build/window.png
      - uses: actions/upload-artifact@v4
        with:
          name: Picture on ${{ matrix.name }}
          path: build/window.png
