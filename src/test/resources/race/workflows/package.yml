# Reusable, and also started by tags.
name: Package
on:
  push:
    tags: ["*"]
  workflow_call:
    inputs:
      runner:
        type: string
        default: ubuntu-latest
    secrets:
      token:
        required: false
    outputs:
      address:
        value: ${{ jobs.upload.outputs.address }}
concurrency: package
jobs:
  pack:
    runs-on: ${{ inputs.runner }}
    steps:
      - run: echo packing
        env:
          TOKEN: ${{ secrets.token }}
  upload:
    needs: pack
    runs-on: ubuntu-latest
    environment: downloads
    outputs:
      address: ${{ steps.upload.outputs.address }}
    steps:
      - id: upload
        run: echo address=somewhere >> "$GITHUB_OUTPUT"
