      - name: "toolchain: go"
        if: ${{ @{applies} }}
        uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
        with:
          go-version: "1.27.3"
          cache: ${{ inputs.cache }}
          cache-dependency-path: |
@{keyFiles}
