name: Furlong
description: Import CI timings, gate on them or compare runners, with the report in the job summary.
inputs:
  command:
    description: import, bench check, bench report, compare, trend or forecast
    required: true
  arguments:
    description: Its arguments. Quotes group words as in a shell, but nothing is expanded or run.
    default: ""
  token:
    description: For import, a token that can read the repository's Actions
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - name: Furlong
      shell: bash
      env:
        FURLONG_COMMAND: ${{ inputs.command }}
        FURLONG_ARGUMENTS: ${{ inputs.arguments }}
        FURLONG_TOKEN: ${{ inputs.command == 'import' && inputs.token || '' }}
      run: bash "$GITHUB_ACTION_PATH/src/action/run"
