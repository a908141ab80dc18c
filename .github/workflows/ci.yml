name: ci
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      # The test tools come from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
