# A container beside a database, on a schedule, with no name.
on:
  schedule:
    - cron: "17 3 * * *"
defaults:
  run:
    shell: bash
jobs:
  integration:
    runs-on: [ubuntu-24.04]
    container:
      image: ruby:3.4
    services:
      db:
        image: postgres:17
        env: {POSTGRES_HOST_AUTH_METHOD: trust}
        ports: ["5432:5432"]
        options: >-
          --health-cmd pg_isready
          --health-retries 5
    steps:
      - run: bundle exec rake
