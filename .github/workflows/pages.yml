name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      # Fails here rather than publish reports without their answers.
      - run: npx -y deno@2.9.6 task dados
      - run: npx -y deno@2.9.6 task verificar
      - run: npx -y deno@2.9.6 task site --saida saida/site
      # With the newest round's raw answers the site has our own figures. If they cannot be had or
      # read, the site above stands, with bncc.dev's.
      - run: |
          npx -y deno@2.9.6 task dados --completo || true
          npx -y deno@2.9.6 task site --saida saida/completo
          rm -r saida/site
          mv saida/completo saida/site
        continue-on-error: true
        timeout-minutes: 12
      # What upload-pages-artifact does, without its Node 20 action inside.
      - run: tar --directory saida/site -cf artifact.tar .
      - uses: actions/upload-artifact@v6
        with:
          name: github-pages
          path: artifact.tar
          retention-days: 1

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
