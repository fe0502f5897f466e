# A matrix made of `include` alone, whose runner's label is put together from parts.
name: Targets
on: pull_request
jobs:
  build:
    name: Build ${{ matrix.target.triple }}
    runs-on: ${{ matrix.target.family }}-latest
    strategy:
      matrix:
        include:
          - target: {triple: x86_64-unknown-linux-gnu, family: ubuntu}
          - target: {triple: aarch64-apple-darwin, family: macos}
    steps:
      - run: cargo build --target ${{ matrix.target.triple }}
      - run: cargo publish --dry-run
