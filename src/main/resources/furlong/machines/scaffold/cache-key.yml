      # Every cache key depends on this file, so that no runner restores what another one saved.
      - name: "toolchain: cache key"
        id: key
        if: ${{ inputs.cache && @{applies} }}
        env:
          FURLONG_FIXTURE: ${{ inputs.fixture }}
          FURLONG_SCOPE: ${{ inputs.cache_scope }}
        run: |
          printf '%s\n' "$GITHUB_WORKFLOW" "$FURLONG_FIXTURE" "$FURLONG_SCOPE" > .furlong-cache-key
          echo "id=$(sha256sum < .furlong-cache-key | cut -c 1-16)" >> "$GITHUB_OUTPUT"
