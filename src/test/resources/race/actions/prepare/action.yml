name: Prepare
description: Installs what the build needs.
inputs:
  install:
    description: Whether to install.
    default: "false"
runs:
  using: composite
  steps:
    - if: inputs.install == 'true'
      shell: bash
      run: echo installing
