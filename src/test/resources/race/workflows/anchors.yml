# Anchors share a runner with a job that must keep it, and a secret with a job that hides it.
name: Anchors
on: [pull_request]
jobs:
  lint:
    runs-on: &linux ubuntu-latest
    env: &settings
      GOFLAGS: -mod=mod
      GO_VERSION: 1.20
      EMPTY: ""
    steps:
      - &checkout
        uses: actions/checkout@v5
      - run: >-
          go vet
          ./...
  unit: &unit
    runs-on: *linux
    env: *settings
    steps:
      - *checkout
      - run: go test ./...
  again: *unit
  live:
    runs-on: *linux
    env: &credentials
      API_KEY: ${{ secrets.API_KEY }}
    steps: [*checkout]
  replay:
    runs-on: *linux
    env: *credentials
    steps: [*checkout]
