# One job, a cache, and a concurrency group that real runs share.
name: Node
on:
  push:
    branches: [main]
  pull_request:
concurrency:
  group: node
  cancel-in-progress: true
jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - id: modules
        uses: actions/cache@v4
        with:
          path: node_modules
          key: modules-${{ runner.arch }}-${{ hashFiles('package-lock.json') }}
      - if: steps.modules.outputs.cache-hit != 'true'
        run: npm ci
      - name: Test
        run: |
          npm test -- --reporter=dot   # on: push
          echo "done: 100%"
      - if: failure()
        run: cat npm-debug.log
