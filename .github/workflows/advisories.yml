# Apart from .ci/run: this needs the RustSec database, and can start to fail without any change here.
name: advisories
on:
  pull_request:
    paths: [Cargo.lock, deny.toml, .github/workflows/advisories.yml]
  push:
    branches: [main]
  schedule:
    - cron: "43 4 * * *"
  workflow_call:
permissions:
  contents: read
jobs:
  advisories:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
      - run: make advisories
