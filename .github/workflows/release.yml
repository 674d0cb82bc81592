name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: scripts/setup demo
      - run: scripts/compile
      - name: Try the executable
        run: |
          ccdesk=dist/release/ccdesk-x86_64-unknown-linux-gnu
          test "$("$ccdesk" version)" = "ccdesk ${GITHUB_REF_NAME#v}"
          "$ccdesk" install --dry-run
          "$ccdesk" screen run -- "$PWD/$ccdesk" doctor
      - name: Add the npm package
        run: |
          npm pack --pack-destination dist/release
          cd dist/release && sha256sum ccdesk-*.tgz >>SHA256SUMS
      - name: Attach them to the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/release/* --verify-tag --generate-notes
