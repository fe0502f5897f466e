# A matrix across operating systems, and a job for macOS alone.
name: Platforms
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-24.04, windows-latest]
        python: ["3.10", 3.12]
        exclude:
          - os: windows-latest
            python: "3.10"
    steps:
      - run: echo "python ${{ matrix.python }}"
      - if: matrix.os == 'ubuntu-24.04'
        run: echo coverage
  bundle:
    runs-on: macos-15
    steps:
      - run: echo bundle
