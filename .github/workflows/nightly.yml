name: Nightly

on:
  schedule:
    - cron: "47 18 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: Every test that runs on request
            # Those that are skipped need the blog's own files, which are not in the repository.
            run: |
              export BANRYE_RECORDED=$RUNNER_TEMP
              .ci/record-answers "$BANRYE_RECORDED" 500 200
              cargo test --release --no-fail-fast -- --ignored --test-threads 1 \
                --skip the_blogs_programs --skip the_originals_answers --skip the_recorded_answers
          - name: Faults in the real core
            run: cargo run --release -- score --known-misses fuzz/faults/MISSED --core 
          - name: Orphaned snapshots
            run: cargo install --locked cargo-insta && cargo insta test --check --unreferenced reject --test snapshots
          - name: Other processors and systems
            run: .ci/other-processors && .ci/cross-check
    runs-on: ubuntu-latest
    timeout-minutes: 330
    steps:
      # The faults are patches of earlier commits.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - name: Install the tools
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          sudo apt-get update -qq && sudo apt-get install -qq pypy3 qemu-user gcc-i686-linux-gnu gcc-s390x-linux-gnu
          rustup component add llvm-tools
          cargo install --locked cargo-fuzz
      - run: ${{ matrix.run }}
