# Calls one local workflow three times, and one of another repository.
name: Caller
on: push
jobs:
  linux:
    uses: ./.github/workflows/package.yml
    with:
      runner: ubuntu-24.04
    secrets:
      token: ${{ secrets.GITHUB_TOKEN }}
  windows:
    uses: ./.github/workflows/package.yml
    with:
      runner: windows-2025
  release:
    uses: ./.github/workflows/package.yml
    with:
      runner: ubuntu-24.04
    secrets: inherit
  announce:
    needs: linux
    runs-on: ubuntu-latest
    steps:
      - run: echo "${{ needs.linux.outputs.address }}"
  audit:
    uses: acme/policies/.github/workflows/audit.yml@v2
    secrets: inherit
