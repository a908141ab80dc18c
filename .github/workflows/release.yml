name: release
on:
  push:
    tags: ["v*"]
  # A run by hand builds and tries everything for each platform, and publishes nothing.
  workflow_dispatch:
permissions:
  contents: read
jobs:
  advisories:
    uses: ./.github/workflows/advisories.yml

  command:
    strategy:
      matrix:
        include:
          # The Linux builds are static, so the runner's glibc does not decide where they run.
          - { runner: ubuntu-24.04, platform: linux-x86_64, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, platform: linux-aarch64, target: aarch64-unknown-linux-musl }
          - { runner: macos-15-intel, platform: macos-x86_64, target: x86_64-apple-darwin }
          - { runner: macos-15, platform: macos-aarch64, target: aarch64-apple-darwin }
          - { runner: windows-2025, platform: windows-x86_64, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      PLATFORM: ${{ matrix.platform }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools buildah jq
      - run: rustup target add "$TARGET"
      - run: cargo build --locked --release --package replica-guard-cli --target "$TARGET"
      - run: scripts/pack-command "target/$TARGET/release/replica-guard$SUFFIX" "$PLATFORM" dist
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
      # As root, because Ubuntu holds user namespaces back.
      - if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" scripts/pack-image "target/$TARGET/release/replica-guard" "$PLATFORM" dist
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: ${{ matrix.platform }}
          path: dist/replica-guard-*
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: [advisories, command]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
      id-token: write # for keyless signing
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
      - run: make test
      - uses: sigstore/cosign-installer@6f9f17788090df1f26f669e9d70d6ae9567deba6 # v4.1.2
        with:
          # A later cosign must still write the older signature format, which the policy server reads.
          cosign-release: v3.0.6
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: ${{ runner.temp }}/release
          merge-multiple: true
      - uses: anchore/sbom-action@e22c389904149dbc22b58101806040fa8d37a610 # v0.24.0
        with:
          file: Cargo.lock
          format: spdx-json
          output-file: ${{ runner.temp }}/release/sbom.spdx.json
          upload-artifact: false
          upload-release-assets: false
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          # Set the repository variable POLICY_REPOSITORY to publish under another path in GitHub's registry.
          REPOSITORY: ${{ vars.POLICY_REPOSITORY || format('ghcr.io/{0}', github.repository) }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          scripts/release "$GITHUB_REF_NAME" "$REPOSITORY" "$RUNNER_TEMP/release"
