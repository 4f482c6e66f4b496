name: Tests

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      # Chromium's sandbox needs user namespaces, which Ubuntu denies to all but root.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      # A newer clippy has new lints, which would fail code that nobody has touched.
      - run: rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt
      - run: bash .ci/run
        env:
          RUSTUP_TOOLCHAIN: 1.95.0

  # These images have Rust, g++, Python and git.
  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: cargo test --locked --no-fail-fast
