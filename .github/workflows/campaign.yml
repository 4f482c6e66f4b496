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
      - uses: actions/checkout@v4
      # A cache entry never changes, so each run saves a new one and starts from the last.
      - uses: actions/cache@v4
        with:
          path: fuzz/corpus
          key: corpus-${{ matrix.shard }}-${{ github.run_id }}
          restore-keys: corpus-${{ matrix.shard }}-
      - run: cargo install --locked cargo-fuzz
      - run: cargo run --release -- verify --seed "$GITHUB_RUN_NUMBER" --time 20m --exhaustive --shard "$SHARD/$SHARDS" --out out/verify
      - if: ${{ !cancelled() }}
        run: cargo run --release -- fuzz --asan --time 20m --out out/fuzz
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: out

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - run: cargo run --release -- report shards/*/verify
      - if: ${{ !cancelled() && hashFiles('banrye-out/report.md') != '' }}
        run: cat banrye-out/report.md shards/*/fuzz/report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: campaign-report
          path: banrye-out
