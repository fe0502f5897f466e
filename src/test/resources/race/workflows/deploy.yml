# Builds, tests, and then ships in every way there is.
name: Ship
on:
  push:
    branches: [main]
    tags: ["v*"]
jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - run: make
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
  test:
    needs: build
    runs-on: ubuntu-latest
    concurrency: test-database
    steps:
      - run: make check
  staging:
    needs: [test]
    runs-on: ubuntu-latest
    environment: staging
    steps:
      - run: ./ship staging
  smoke:
    needs: staging
    runs-on: ubuntu-latest
    steps:
      - run: ./smoke
  image:
    name: Push image
    needs: build
    runs-on: ubuntu-latest
    permissions:
      packages: write
      id-token: write
    steps:
      - run: ./image
  notify:
    needs: smoke
    runs-on: ubuntu-latest
    steps:
      - run: ./notify
        env:
          HOOK: ${{ secrets.CHAT_HOOK }}
  preview:
    if: github.ref != 'refs/heads/main'
    runs-on: ubuntu-latest
    steps:
      - run: ./preview
  docs:
    runs-on: ubuntu-latest
    steps:
      - run: ./docs
      - if: github.event_name == 'push'
        run: mkdocs gh-deploy
  changelog:
    if: startsWith(github.ref, 'refs/tags/')
    runs-on: ubuntu-latest
    steps:
      - run: ./changelog
