name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  rounds:
    name: No committed round has changed
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - name: Hold the list to the commit that this change starts from
        env:
          # A branch's first push starts from nothing.
          BASE: ${{ github.event.pull_request.base.sha || (!github.event.created && github.event.before) || '' }}
        run: |
          npm install --silent --no-audit --no-fund --prefix "$RUNNER_TEMP" deno@2.9.6
          "$RUNNER_TEMP/node_modules/.bin/deno" run -A .github/round_list.ts check "$BASE"
          cd resultados && sha256sum --check --quiet --strict rodadas.sha256

  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      BNCC_CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/cache@v5
        with:
          path: ~/.cache/bncc-benchmark/bncc-*
          key: pinned-${{ hashFiles('lib/sources/pins.json', 'lib/published/*.json', 'resultados/*/origem.json') }}
      - run: bash .ci/run
