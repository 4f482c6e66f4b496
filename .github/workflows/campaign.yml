name: Campaign

on:
  schedule:
    - cron: "17 18 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v5
      # Every shard starts from the corpus that the last run's report job saved.
      - uses: actions/cache/restore@v5
        with:
          path: fuzz/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-
      - run: cargo install --locked cargo-fuzz
      - run: cargo run --release -- verify --seed "$GITHUB_RUN_NUMBER" --time 20m --exhaustive --shard "$SHARD/$SHARDS" --out "out/$SHARD/verify"
      - if: ${{ !cancelled() }}
        run: cargo run --release -- fuzz --asan --time 20m --out "out/$SHARD/fuzz"
      - if: ${{ !cancelled() }}
        run: tar -czf "out/$SHARD/corpus.tar.gz" -C fuzz corpus
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: shard-${{ matrix.shard }}
          path: out

  # Each step runs even if a shard or an earlier step failed, so that the corpus is kept.
  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache/restore@v5
        with:
          path: fuzz/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-
      # Each shard brings its own folder, since the action makes none when only one artifact matches.
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      - run: cargo install --locked cargo-fuzz && rustup component add llvm-tools
      # Equal inputs have equal names, so unpacking them together keeps every one even if the merge fails.
      - if: ${{ !cancelled() }}
        run: for corpus in shards/*/corpus.tar.gz; do tar -xzf "$corpus" -C fuzz; done
      - if: ${{ !cancelled() }}
        run: cargo run --release -- corpus
      - if: ${{ !cancelled() && hashFiles('fuzz/corpus/**') != '' }}
        uses: actions/cache/save@v5
        with:
          path: fuzz/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - if: ${{ !cancelled() }}
        run: cargo run --release -- report shards/*/verify --out out/verify
      - if: ${{ !cancelled() }}
        run: cargo run --release -- report shards/*/fuzz --out out/fuzz
      - if: ${{ !cancelled() }}
        run: cargo run --release -- coverage --out out/coverage
      - if: ${{ !cancelled() && hashFiles('out/*/report.md') != '' }}
        run: cat out/*/report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: campaign-report
          path: out
