      - name: "toolchain: uv"
        if: ${{ @{applies} }}
        uses: astral-sh/setup-uv@07a047e608db84b3d8c06cd9a7c7dcc9c355c18e # v10.3.2
        with:
          python-version: "3.13"
          enable-cache: ${{ inputs.cache }}
          cache-dependency-glob: fixtures/${{ inputs.fixture }}/uv.lock
          cache-suffix: ${{ steps.key.outputs.id }}
          save-cache: ${{ github.ref_name == github.event.repository.default_branch }}
