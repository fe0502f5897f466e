# Takes inputs when it is started by hand, and so has none on a push.
name: Manual
run-name: Check ${{ inputs.filter || 'everything' }}
on:
  push:
  workflow_dispatch:
    inputs:
      filter:
        type: string
      dry-run:
        type: boolean
        default: true
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - run: ./check "$FILTER" inputs
        env:
          FILTER: ${{ inputs.filter }}
      - if: inputs.filter != ''
        run: ./explain
  migrate:
    if: ${{ !inputs.dry-run }}
    runs-on: ubuntu-latest
    steps:
      - run: ./migrate
