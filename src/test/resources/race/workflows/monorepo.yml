# Runs what changed, with path filters that a race's push would not pass.
name: Monorepo
on:
  push:
    paths: ["apps/**", "!**.md"]
  pull_request:
jobs:
  changes:
    runs-on: ubuntu-latest
    outputs:
      web: ${{ steps.diff.outputs.web }}
    steps:
      - id: diff
        run: ./changed web >> "$GITHUB_OUTPUT"
  web:
    needs: changes
    if: needs.changes.outputs.web == 'true'
    runs-on: ubuntu-latest
    steps:
      - run: ./test web
  title:
    if: github.event_name == 'pull_request' && !github.event.pull_request.draft
    runs-on: ubuntu-latest
    steps:
      - run: ./check-title
