      - name: "toolchain: rust"
        if: ${{ @{applies} }}
        run: |
          rustup toolchain install 1.97.1 --profile minimal --no-self-update
          echo "RUSTUP_TOOLCHAIN=1.97.1" >> "$GITHUB_ENV"
          platform=linux
          if [ "$RUNNER_ARCH" = ARM64 ]; then platform=linux-arm; fi
          mkdir -p "$RUNNER_TEMP/nextest"
          curl --fail --silent --show-error --location --retry 3 "https://get.nexte.st/0.9.149/$platform" |
            tar -xz -C "$RUNNER_TEMP/nextest"
          echo "$RUNNER_TEMP/nextest" >> "$GITHUB_PATH"
      - name: "toolchain: rust cache"
        if: ${{ inputs.cache && @{applies} }}
        uses: Swatinem/rust-cache@d1527c8f67ef9af357290475d4af4b0fab8f12e0 # v2.9.3
        with:
          workspaces: fixtures/${{ inputs.fixture }}
          key: ${{ steps.key.outputs.id }}
          save-if: ${{ github.ref_name == github.event.repository.default_branch }}
