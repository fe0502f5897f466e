name: Announce
description: Tells everybody.
inputs:
  really:
    description: Whether to.
runs:
  using: composite
  steps:
    - if: inputs.really == 'true'
      shell: bash
      run: ./announce
