name: Gate

on:
  pull_request:
  # A pull request can only use a cache that it or main has saved, so main keeps one warm.
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      # On a pull request HEAD is the merge, whose first parent is main as it is now. The event's
      # own base can be older.
      - name: Find the base
        run: |
          echo "BASE=$(git rev-parse HEAD^1)" >> "$GITHUB_ENV"
          echo "RUST=$(rustc --version | cut -d ' ' -f 2)" >> "$GITHUB_ENV"
      # Only other people's crates are worth keeping, so there is one cache for each set of them.
      - id: cache
        uses: actions/cache/restore@v5
        with:
          path: |
            ~/.cargo/registry
            target
          key: gate-${{ env.RUST }}-${{ hashFiles('Cargo.lock') }}
      # Outside the checkout, so that the change's own cargo settings do not apply.
      - name: Build the base's gate
        working-directory: ${{ runner.temp }}
        run: |
          cargo install --locked --git "file://$GITHUB_WORKSPACE" --rev "$BASE" --target-dir "$GITHUB_WORKSPACE/target/base" --root . banrye
      - name: Check the change
        run: '"$RUNNER_TEMP/bin/banrye" gate --base "$BASE"'
      - if: ${{ !cancelled() && github.event_name == 'push' && steps.cache.outputs.cache-hit != 'true' }}
        uses: actions/cache/save@v5
        with:
          path: |
            ~/.cargo/registry
            target
          key: gate-${{ env.RUST }}-${{ hashFiles('Cargo.lock') }}
      - if: ${{ !cancelled() && hashFiles('banrye-out/report.md') != '' }}
        run: cat banrye-out/report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: gate-report
          path: banrye-out
