name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  package:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - run: mvn --batch-mode --no-transfer-progress -Pstandalone verify
      - name: Run the package, and check its version against the tag
        run: |
          tar -xzf target/furlong-*.tar.gz -C "$RUNNER_TEMP"
          test "$("$RUNNER_TEMP"/furlong-*/bin/furlong --version)" = "furlong ${GITHUB_REF_NAME#v}"
          "$RUNNER_TEMP"/furlong-*/bin/furlong demo
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/furlong-*.tar.gz
          if-no-files-found: error
  publish:
    needs: package
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum furlong-*.tar.gz >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes furlong-*.tar.gz SHA256SUMS
