# What audit knows of tools. Patterns are regular expressions.
#
#   command  recognises the step. It is looked for in the step's action or script, and in the package.json
#            scripts, Makefile rules and shell scripts that the step calls.
#   file     The entry applies only if the repository has one of these files.
#   only     must be found too, and `done` must not be. Both are looked for in those commands, in the job's keys
#            and values (as "key: value"), in the paths that it caches (as "cached: paths") and in the `config` files.
#   bound    is the most of the step's time that the change could save.
#
# The edit is `with` (inputs for the step whose action matches `action`), `cache` (paths for a new step, whose key
# hashes the files in `key`) or `env` (variables for the step). It is made only if `requires` is found in the job, or
# in a `config` file that the job installs with `-r`.

# Dependencies that a set-up action could cache. `action` matches the versions that have a cache which is off by default.
installs:
  - {command: '\bpnpm (install|i)\b', action: &node 'actions/setup-node@(?!v1\b).*', with: {cache: pnpm}, file: pnpm-lock.yaml}
  - {command: '\bnpm (ci|clean-install|install|i)\b(?!.* (-g|--global))', action: *node, with: {cache: npm}, file: package-lock.json}
  - {command: '\byarn( install\b| --|[ \t]*$)', action: *node, with: {cache: yarn}, file: yarn.lock}
  - {command: '\bpoetry install\b', action: &python 'actions/setup-python@(?!v1\b).*', with: {cache: poetry}, file: poetry.lock}
  - {command: '(?<!uv )\bpip3? install\b', action: *python, with: {cache: pip}, file: pyproject.toml}
  - {command: '\bgo mod download', action: 'actions/setup-go@v3\b.*', with: {cache: 'true'}, file: go.sum}
  - {command: '\bmvnw? .*dependency:(go-offline|resolve)', action: &java 'actions/setup-java@(?!v1\b).*', with: {cache: maven}, file: pom.xml}
  - {command: '\bbundle install\b', action: 'ruby/setup-ruby@.*', with: {bundler-cache: 'true'}, file: Gemfile}

# What a build makes or fetches, and could keep for the next run.
builds:
  - name: cargo
    what: Cargo's build output
    command: '\b(cargo|cross)( \+\S+| --\S+( [\w-]+)?)* (build|test|check|clippy|nextest|make|doc|run|llvm-cov|tarpaulin)\b'
    done: 'rust-cache|sccache|setup-rust-toolchain|cache-cargo|cargo-cache|cached: .*target'
    bound: 0.8
    cache: [~/.cargo/registry, ~/.cargo/git, target]
    key: [Cargo.toml, Cargo.lock]
  - name: go
    what: Go's build and module caches
    command: '\b(go (build|test|vet|install|run)|gotestsum)\b'
    done: 'setup-go@(v[4-9]|v\d\d|\p{XDigit}{40})|cache: (true|false)|cached: .*(go-build|GOCACHE|outputs)'
    bound: 0.6
    cache: [~/.cache/go-build, ~/go/pkg/mod]
    key: [go.sum]
  - name: gradle
    what: Gradle's dependencies and build cache
    command: '\bgradlew? '
    done: 'gradle/(actions|gradle-build-action)|gradle-cache|cache: gradle|cached: .*\.gradle'
    bound: 0.6
    action: *java
    with: {cache: gradle}
  - name: maven
    what: Maven's dependencies
    command: &maven '\bmvnw? (.* )?(compile|test|package|verify|install)\b'
    done: 'cache: maven|maven-cache|setup-maven|cached: .*\.m2'
    bound: 0.3
    action: *java
    with: {cache: maven}
  - name: docker
    what: Docker's layers
    command: '^docker/build-push-action|\bdocker (buildx |compose )?build\b'
    done: 'cache[-_]from|no-cache|depot/|useblacksmith/|layer-caching'
    bound: 0.8
    action: 'docker/build-push-action@(?!v1\b).*'
    with: {cache-from: type=gha, cache-to: 'type=gha,mode=max'}
    requires: docker/setup-buildx-action
  - name: ccache
    what: the compiler's output, with ccache,
    command: '\b(cmake --build|ninja|meson compile)\b|(^|\s)make(\s+(-\S+|all|\d+))*\s*($|&&|;)'
    file: [CMakeLists.txt, meson.build, configure.ac, configure]
    done: '(?i)ccache|buildcache'
    bound: 0.8
  - name: browsers
    what: Playwright's browsers
    command: '\bplaywright install(?!-deps)'
    done: 'cached: .*(ms-playwright|PLAYWRIGHT)'
    bound: 0.7
    cache: [~/.cache/ms-playwright]
    key: [package-lock.json, pnpm-lock.yaml, yarn.lock]

# Tools that use one core until they are told otherwise. The bound is an even share for each vCPU, and less
# for a build whose modules wait for each other.
cores:
  - name: pytest
    what: pytest-xdist's `-n auto`
    command: '(^|[\s/])(pytest|py\.test)(\s|$)'
    config: [pyproject.toml, setup.cfg, pytest.ini, tox.ini, requirements-dev.txt, requirements-test.txt, requirements.txt]
    done: '[\s"''](-n ?=?(auto|logical|\d+|\$)|--numprocesses|-p no:xdist)|"-n",'
    env: {PYTEST_ADDOPTS: -n auto}
    requires: pytest-xdist
  - {name: django, what: '`--parallel`', command: 'manage\.py test\b', done: --parallel}
  - name: make
    what: '`make -j`'
    command: '(^|\s)make(\s+(-\S+|all|\d+))*\s*($|&&|;)'
    file: [CMakeLists.txt, configure.ac, configure]
    done: '\s-j|--jobs|MAKEFLAGS'
    env: {MAKEFLAGS: -j4}
  - {name: cmake, what: '`--parallel`', command: 'cmake --build', done: '(?i)\s-j|parallel|ninja|MAKEFLAGS|/maxcpucount|[/-]MP?\b', env: {CMAKE_BUILD_PARALLEL_LEVEL: '4'}}
  - {name: ctest, what: '`ctest --parallel`', command: '\bctest\b', done: 'ctest.*(\s-j|--parallel)|CTEST_PARALLEL_LEVEL', env: {CTEST_PARALLEL_LEVEL: '4'}}
  - {name: maven, what: Maven's `-T 1C`, command: *maven, config: [pom.xml, .mvn/maven.config], only: <modules>, bound: 0.3, done: '(^|\s)(-T ?[\d.]|--threads)|forkCount|\s-pl\s', env: {MAVEN_ARGS: -T1C}}
  - name: gradle
    what: Gradle's `--parallel`
    command: '\bgradlew? '
    config: [gradle.properties, settings.gradle, settings.gradle.kts]
    only: '(?m)^\s*include\b'
    bound: 0.3
    done: '-parallel|org\.gradle\.parallel'
    env: {GRADLE_OPTS: -Dorg.gradle.parallel=true}
  - {name: jest, what: Jest's workers, command: '\bjest\b', config: [jest.config.js, jest.config.ts], only: '--runInBand|jest -i\b|maxWorkers[=: ]+1\b'}
  - name: vitest
    what: Vitest's file parallelism
    command: '\bvitest\b'
    config: [vitest.config.ts, vitest.config.js, vitest.config.mts, vite.config.ts]
    only: 'no-file-parallelism|fileParallelism[=: ]+false|single(Fork|Thread)[=: ]+true|max(Workers|Forks|Threads)[=: ]+1\b'
  - {name: playwright, what: Playwright's workers, command: '\bplaywright test', config: [playwright.config.ts, playwright.config.js], only: 'workers[=: ]+(process\.env\.CI \? )?1\b'}
  - {name: mocha, what: Mocha's `--parallel`, command: '\bmocha\b', config: [.mocharc.yml, .mocharc.json, .mocharc.js], done: parallel}
  - {name: rspec, what: the parallel_tests gem, command: '\brspec\b', done: 'parallel_|turbo_tests|knapsack'}
  - {name: phpunit, what: ParaTest, command: '\bphpunit\b', done: 'paratest|--parallel'}
  - {name: go, what: Go's parallel packages, command: '\bgo test\b.* -p[= ]1\b'}
  - {name: cargo, what: Cargo's test threads, command: '\bcargo .*--test-threads[= ]1\b'}

# Test runners that take `--shard=I/N`.
shards:
  - command: '^((npx|yarn|pnpm( exec)?|bunx) )?(jest|vitest|playwright test)\b[^;&|>]*$'
    config: [package.json, jest.config.js, jest.config.ts, jest.config.json, jest.config.cjs, jest.config.mjs, vitest.config.ts, vitest.config.js, vitest.config.mts, vite.config.ts]
    # One shard cannot reach a threshold for the whole suite's coverage.
    done: 'shard|--coverage|[cC]overageThreshold|collectCoverage\b|thresholds'

# Checks whose result does not depend on the version or the system that a leg has.
linters:
  - {command: '\b(eslint|prettier|biome|stylelint|ruff|flake8|black|isort|pre-commit|gofmt|cargo fmt|rubocop|shellcheck|markdownlint|codespell|spotless:?[cC]heck|checkstyle)\b'}
