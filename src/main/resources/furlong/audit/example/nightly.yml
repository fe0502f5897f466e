# Made up, for `furlong audit --example`.
name: Nightly

on:
  schedule:
    - cron: "0 2 * * *"

jobs:
  safari:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - name: Browser tests
        run: npm run e2e -- --browser webkit
