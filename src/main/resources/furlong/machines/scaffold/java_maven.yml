      - name: "toolchain: java"
        if: ${{ @{applies} }}
        uses: actions/setup-java@b6effb05e454b25005698d916606bdc6ffcbf961 # v5.7.0
        with:
          distribution: temurin
          java-version: "21"
          cache: ${{ inputs.cache && 'maven' || '' }}
          cache-dependency-path: |
@{keyFiles}
