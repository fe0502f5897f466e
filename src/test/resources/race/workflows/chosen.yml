# Runners that an expression chooses.
name: Chosen
on: {push: {}, merge_group: {}}
jobs:
  by-repository:
    runs-on: ${{ github.repository == 'octo/bench' && 'ubuntu-latest-8-cores' || 'ubuntu-latest' }}
    steps:
      - run: echo one
  by-leg:
    strategy:
      matrix:
        windows: [true, false]
    runs-on: ${{ matrix.windows && 'windows-latest' || 'ubuntu-latest' }}
    steps:
      - run: echo two
  by-variable:
    runs-on: ${{ vars.RUNNER || 'ubuntu-latest' }}
    steps:
      - run: echo three
