      # On a miss setup-python takes any pip cache of the same directory, so each key has its own.
      - name: "toolchain: pip cache directory"
        if: ${{ inputs.cache && @{applies} }}
        env:
          FURLONG_KEY: ${{ steps.key.outputs.id }}
        run: |
          mkdir -p "$RUNNER_TEMP/pip-$FURLONG_KEY"
          echo "PIP_CACHE_DIR=$RUNNER_TEMP/pip-$FURLONG_KEY" >> "$GITHUB_ENV"
      - name: "toolchain: python"
        if: ${{ @{applies} }}
        uses: actions/setup-python@6d4fd22b20465ccc0f7354476588e8df7c9ca0e0 # v7.1.0
        with:
          python-version: "3.13"
          cache: ${{ inputs.cache && 'pip' || '' }}
          cache-dependency-path: |
@{keyFiles}
