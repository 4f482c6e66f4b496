name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # In an old system's container, so that the binary asks for no new C library.
          - { os: ubuntu-latest, container: "rust:1.95-bullseye", name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, container: "rust:1.95-bullseye", name: linux-arm64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      NAME: banrye-${{ matrix.name }}
      # So that Windows needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - run: cargo install --locked --path fuzz/cli --root "$RUNNER_TEMP/installed"
      - name: Try the binary, and pack it
        run: |
          mkdir "$NAME" packed
          cp "$RUNNER_TEMP"/installed/bin/* LICENSE-* docs/quick-start.ko.md "$NAME"
          "$NAME/banrye" verify --cases 1000
          if [[ $RUNNER_OS == Windows ]]; then 7z a "packed/$NAME.zip" "$NAME"; else tar -czf "packed/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: packed

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: packed
          merge-multiple: true
      - name: Attach the binaries to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload --clobber "$GITHUB_REF_NAME" packed/*
