# The conditions are inside the repository's own actions.
name: Composite
on: pull_request
jobs:
  prepare:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/prepare
        with:
          install: true
  announce:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/announce
        with:
          really: ${{ github.event_name != 'pull_request' }}
