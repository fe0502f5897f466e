      - name: "toolchain: pnpm"
        if: ${{ @{applies} }}
        uses: pnpm/action-setup@ea17c68df8912ef543352723c149a84f56e3d413 # v6.1.0
        with:
          package_json_file: fixtures/${{ inputs.fixture }}/package.json
      - name: "toolchain: node"
        if: ${{ @{applies} }}
        uses: actions/setup-node@949feb2413d6458794dcd2491c4babbbce0c15c1 # v7.1.0
        with:
          node-version: "24"
          package-manager-cache: false
          cache: ${{ inputs.cache && 'pnpm' || '' }}
          cache-dependency-path: |
@{keyFiles}
