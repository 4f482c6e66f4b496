name: Gate

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/bin/cargo-fuzz
            ~/.cargo/registry
            target
          key: gate-${{ hashFiles('Cargo.lock') }}
          restore-keys: gate-
      - run: command -v cargo-fuzz || cargo install --locked cargo-fuzz
      # The gate itself comes from the base, so that a change cannot loosen it.
      - name: Build the base's gate
        run: cargo install --locked --git "file://$PWD" --rev "$BASE" --target-dir target/base --root "$RUNNER_TEMP" banrye
      - name: Check the change
        run: '"$RUNNER_TEMP/bin/banrye" gate --base "$BASE"'
      - if: ${{ !cancelled() && hashFiles('banrye-out/report.md') != '' }}
        run: cat banrye-out/report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: gate-report
          path: banrye-out
