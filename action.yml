name: Furlong
description: Audit your CI, compare a pull request with its base, or gate on CI timings, with the report in the job summary.
inputs:
  command:
    description: ab, audit, import, bench check, bench report, compare, trend or forecast
    required: true
  arguments:
    description: Its arguments. Quotes group words as in a shell, but nothing is expanded or run.
    default: ""
  token:
    description: For import and audit, a token that can read the repository's Actions
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - name: Furlong
      shell: bash
      env:
        FURLONG_COMMAND: ${{ inputs.command }}
        FURLONG_ARGUMENTS: ${{ inputs.arguments }}
        FURLONG_TOKEN: ${{ (inputs.command == 'import' || inputs.command == 'audit') && inputs.token || '' }}
        FURLONG_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        FURLONG_PULL_HEAD: ${{ github.event.pull_request.head.sha }}
      run: bash "$GITHUB_ACTION_PATH/src/action/run"
