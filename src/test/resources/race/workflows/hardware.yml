# The team's own machines, named in each way there is.
name: Hardware
on: push
permissions: read-all
jobs:
  compile:
    runs-on: depot-ubuntu-24.04
    steps:
      - run: make firmware
  flash:
    runs-on: [self-hosted, linux, x64]
    steps:
      - run: make flash
  train:
    runs-on:
      group: gpus
    steps:
      - run: make train
  cluster:
    runs-on: cluster-pool
    steps:
      - run: make soak
