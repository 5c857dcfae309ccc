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
  test:
    runs-on: ubuntu-latest
    # Debian, whose packages scripts/install.sh names. Ubuntu's Chromium is a snap.
    container:
      image: golang:1.26-bookworm
      options: --init --shm-size=1g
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
          key: go-${{ hashFiles('go.sum', 'scripts/lint.sh') }}
      - run: make lint
      - run: make test
