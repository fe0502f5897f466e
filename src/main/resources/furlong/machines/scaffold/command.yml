      - name: @{name}
        if: ${{ @{applies} }}
        working-directory: fixtures/${{ inputs.fixture }}
        env:
          FURLONG_FIXTURE: ${{ inputs.fixture }}
@{variables}
        run: |
          case "$FURLONG_FIXTURE" in
@{cases}
          esac
          bash --noprofile --norc -eo pipefail -c "$script"
