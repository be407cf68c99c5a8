name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      BNCC_CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          path: ~/.cache/bncc-benchmark/bncc-*
          key: pinned-${{ hashFiles('lib/sources/pins.json', 'lib/published/*.json', 'resultados/*/origem.json') }}
      - run: bash .ci/run
