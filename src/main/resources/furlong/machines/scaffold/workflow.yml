@{header}
name: @{name}
run-name: ${{ inputs.fixture }} / ${{ inputs.scenario }} / ${{ inputs.tag }}

on:
  workflow_dispatch:
    inputs:
      fixture:
        description: The project under fixtures/
        type: choice
        required: true
        options: @{fixtures}
      scenario:
        description: The scripted diff that this branch holds
        type: string
        default: baseline
      tag:
        description: A word by which the run can be found
        type: string
        default: manual
      cache:
        description: Use caches
        type: boolean
        default: true
      cache_scope:
        description: Only runs of one runner, fixture and scope share a cache
        type: string
        default: shared

permissions:
  contents: read

jobs:
  bench:
    runs-on: @{runsOn}
    timeout-minutes: @{timeout}
    defaults:
      run:
        shell: bash
    steps:
      - name: checkout
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          sparse-checkout: fixtures/${{ inputs.fixture }}
          persist-credentials: false
@{steps}
      # Last, so that it delays no verdict. A step's name comes back with the job's times.
      - name: read the machine
        id: machine
        if: ${{ !cancelled() }}
        continue-on-error: true
        run: |
          memory=$(awk '/^MemTotal:/ { print $2 }' /proc/meminfo)
          model=$(LC_ALL=C lscpu | awk -F ': +' '/^ *Model name:/ && !seen++ { print $2 }')
          echo "facts=$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc) vCPU, $memory kB, $model" >> "$GITHUB_OUTPUT"
      - name: "machine: ${{ steps.machine.outputs.facts }}"
        if: ${{ !cancelled() }}
        run: "true"
