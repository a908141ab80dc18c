name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  command:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, platform: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, platform: linux-aarch64 }
          - { runner: macos-14, platform: macos-aarch64 }
          - { runner: windows-2022, platform: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - name: Build
        shell: bash
        env:
          PLATFORM: ${{ matrix.platform }}
          SUFFIX: ${{ matrix.suffix }}
        run: |
          cargo build --locked --release --package replica-guard-cli
          tar -czf "replica-guard-$PLATFORM.tar.gz" LICENSE -C target/release "replica-guard$SUFFIX"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: replica-guard-*.tar.gz

  publish:
    needs: command
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
      id-token: write # for keyless signing
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: sigstore/cosign-installer@v3
      - uses: actions/download-artifact@v4
        with:
          path: ${{ runner.temp }}/release
          merge-multiple: true
      - name: Check that the tag is the version
        run: grep -x "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: anchore/sbom-action@v0
        with:
          file: Cargo.lock
          format: spdx-json
          output-file: ${{ runner.temp }}/release/sbom.spdx.json
          upload-artifact: false
          upload-release-assets: false
      - run: make test
      - name: Push and sign the module
        env:
          # Set this repository variable to publish under another path in GitHub's registry.
          CHOSEN: ${{ vars.POLICY_REPOSITORY }}
        run: |
          repository=${CHOSEN:-ghcr.io/${GITHUB_REPOSITORY,,}}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          make generate annotated-policy.wasm e2e-tests REPOSITORY="$repository"
          cosign sign --yes "$(make --silent push REPOSITORY="$repository" | tail -n 1)"
      - name: Release
        run: |
          cp annotated-policy.wasm "$RUNNER_TEMP/release/policy.wasm"
          cp artifacthub-pkg.yml settings.schema.json deploy/replica-guard.yaml "$RUNNER_TEMP/release/"
          cd "$RUNNER_TEMP/release"
          sha256sum -- * >../checksums.txt
          mv ../checksums.txt .
          cosign sign-blob --yes --bundle checksums.txt.bundle checksums.txt
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes -- *
