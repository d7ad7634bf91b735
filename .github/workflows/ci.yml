name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # The slurm stage makes namespaces for its daemons, with their own /proc and loopback.
      options: >-
        --cap-add=SYS_ADMIN --cap-add=NET_ADMIN
        --security-opt apparmor=unconfined --security-opt systempaths=unconfined
    timeout-minutes: 60
    steps:
      - name: Install git, without which the checkout is no repository
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run
