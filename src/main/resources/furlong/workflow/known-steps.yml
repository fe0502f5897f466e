# What Furlong knows of actions and commands. Each entry is a regular expression that ignores case.
# An action's must match all of its name, as in owner/name/path. A command's must match whole words
# anywhere in one command of a script, and "..." stands for any arguments.
# The kinds are tried from the top, and the first that matches holds.

# What looks like publishing, and is not.
harmless:
  commands:
    - --dry-?run(=(?!false|none)\w+)?
    - \S*(localhost|127\.0\.0\.1)[:/]\S*
    - --(help|version)$

# Prepares a job, or does next to nothing.
routine:
  commands:
    - ^(\S*python3? -m )?(npm|pnpm|yarn|bun|pip3?|pipx|uv|uv pip|uv tool|poetry|pdm|bundle|composer|gem|apt|apt-get|brew|rustup|corepack|go|cargo) (-\S+ )*(ci|i|install|sync|add|update|enable)
    - ^(echo|printf|exit|true|false|test|set|export|cd|ls|cat|mkdir|cp|mv|rm|chmod|tar|unzip|jq|grep|sed|tee|yarn$|fi|done|esac|for|case|\[\[?|[{}():])
    - ^git(?! (?!stash)(.* )?push)

# Change filters. Their outputs are settled as if everything had changed.
filter:
  actions:
    - '[^/]+/(paths-filter|changed-files|skip-duplicate-actions)'

# Dropped where its secret is withheld, since it could only fail.
login:
  actions:
    - .*(login|/auth|credentials|ssh-agent|ssh-key|import-gpg|app-token|vault-action|secrets-action|get-vault-secrets).*
  commands:
    - (docker|podman|helm registry|npm|oras) login

# Sends results elsewhere, or needs a pull request to exist. Always dropped.
report:
  actions:
    - (?!.*(setup|install)).*(codecov|coveralls|goveralls|codeclimate|sonar(cloud|qube)|upload-coverage|coverage-upload).*
    - (codacy|sonarsource|codspeedhq|relative-ci|chromaui|bencherdev|deepsourcelabs|reviewdog|autofix-ci|danger)/(?!.*setup).*
    - (qltysh/qlty-action/coverage|k1low/octocov-action)
    - (benchmark-action/github-action-benchmark|andresz1/size-limit-action|preactjs/compressed-size-action)
    - (dorny/test-reporter|louisbrunner/checks-action|test-summary/action|trunk-io/analytics-uploader|datadog/junit-upload-github-action)
    - github/codeql-action/(analyze|upload-sarif)
    - actions/(dependency-review-action|labeler|stale|first-interaction|upload-code-coverage)
    - .*(dependency-submission|semantic-pull-request|unit-test-result|(junit|surefire|jacoco|coverage|test)-report).*
    - .*[/-](comment|comments|slack|discord|telegram|notify|notification|notifications|send-mail|badges?|labels?|labeler|auto-?merge|auto-approve|commit-status|create-an-issue|cancel-workflow)([/-].*)?
  commands:
    - (^|(npx|pnpx|bunx|uvx|run|exec|dlx|-m|make|sh|bash|yarn|pnpm|npm)( -\S+)* )(\S*/)?(codecov|codecovcli|codecov-cli|coveralls|goveralls|php-coveralls|cc-test-reporter|codacy-coverage|sonar-scanner|chromatic)(@\S+|\.sh|\.bash)?
    - \S*(codecov\.io|coverage\.codacy\.com|hooks\.slack\.com|discord\.com/api)\S*
    - (mvnw?|gradlew?|sbt) ... (?<goal>(\S+:)?(sonar|sonarqube|coveralls\w*)(:\w+)?)
    - gh (pr|issue) (comment|create|edit|merge|review|close|ready)
    - (danger ci|datadog-ci \S+ upload|bencher run|percy (exec|upload))
  # For actions/github-script.
  scripts:
    - (issues|pulls|checks|reactions)\.(create|update|add|remove|delete|merge|set|request)\w*
    - createCommit(Status|Comment)

# Publishes, deploys or changes the repository. Always dropped.
publish:
  # Inputs with which any action or called workflow publishes. Where one is true, a remote action is
  # dropped. Everywhere else it is turned off.
  switches: [push, publish, deploy]
  # These are as their arguments say.
  wrappers:
    goreleaser/goreleaser-action: goreleaser
    pyo3/maturin-action: maturin
    actions-rs/cargo: cargo
    gradle/gradle-build-action: gradle
  actions:
    - (?!.*(setup|install|download|fetch|latest|get-|goreleaser/)).*/.*(publish|deploy|release|gh-pages|pages-action|github-push|git-push|push-to|auto-commit|add-and-commit|create-pull-request|repository-dispatch|workflow-dispatch|trigger|s3-sync|upload-cloud-storage|tag-action).*
    - (changesets/action|actions/attest.*|actions/delete-package-versions|cloudflare/wrangler-action|amondnet/vercel-action)
    - (nwtgck/actions-netlify|netlify/actions/cli|pulumi/actions|crowdin/github-action|peter-evans/dockerhub-description)
    - (appleboy/(ssh|scp)-action|ko-build/ko-action|expo/expo-github-action/preview|crazy-max/ghaction-github-pages)
  commands:
    - (npm|pnpm|yarn|bun|deno|jsr|lerna|changesets?|cargo|poetry|uv|hatch|flit|pdm|rye|maturin|vsce|ovsx|dart pub|flutter pub|turbo|nx|rush)(?! (test|run|build|check|nextest) ) ... publish
    - (npm|pnpm|yarn|bun|make|just|task|rake|turbo|nx|mise|composer|poe)( run| run-script| -\S+( [^-\s]\S*)?){0,8} (\w+[:-])?(deploy|publish|push|(?<!(make|just|task) (\w{1,20}-)?)release)(?![-:](build|check|test|notes|dry))([-:]\S*)?
    - (pkg-pr-new(@\S+)? publish|semantic-release|release-it|release-plz release|cargo release|gh-pages -\S+|mix hex\.publish)
    - mvnw? ... (?<goal>deploy|\S+:(deploy\S*|publish\S*|push|perform|release)|site-deploy|jib:build)
    - gradlew? ... (?<goal>(\S*:)?(publish(?!\w*(Local|TestRepo))\w*|uploadArchives|artifactoryPublish|bintrayUpload|closeAndRelease\w*|jib|dockerPush\w*|deploy\w*))
    - sbt ... (?<goal>["']?\+?(publish|publishSigned|ci-release)["']?)
    - (docker|podman|buildah|depot|buildx|nerdctl) ... (push|--push|\S*push=(?!false)\S*|(-o|--output|--cache-to)[ =]\S*type=registry\S*|imagetools create)
    - (helm|gem|git|nuget|oras|crane|cachix|attic|pod trunk|buf) ... push
    - (skopeo copy|cosign (sign|attest)|ko (publish|apply)|twine upload|maturin upload|anaconda upload|(cabal|stack|luarocks) upload)
    - goreleaser release(?!.*(snapshot|skip[-= ]\S*publish))
    - gh (release (create|upload|edit|delete)|workflow run|cache delete|api ... (-X|--method)[ =]?(POST|PUT|PATCH|DELETE))
    - (terraform|tofu|terragrunt) ... (apply|destroy)
    - ^(?!dotnet)\S+ (deploy|publish)
    - (smokeshow upload|pulumi (up|destroy)|mkdocs gh-deploy|vercel ... --prod|railway up|eas (submit|update)|sentry-cli (releases|sourcemaps))
    - (cdk|firebase|fly|flyctl|netlify|serverless|sls|sst|sam|vercel|wrangler|gcloud|az|aws|mike|kamal|cap|eb|docusaurus)(@\S+)? ... (deploy|publish)
    - (aws s3|gsutil|gcloud storage) ... (cp|sync|rsync|mv|rm) ... (s3|gs)://\S+(?=( +-.*)?$)
    - aws (ecs update-service|lambda update-function-code|cloudfront create-invalidation)
    - ^((bash|sh|node|python3?) )?\S*/(deploy|publish|release)([-_](?!test|check|notes)[\w-]+)?(\.\w+)?
  scripts:
    - (repos|git|actions)\.(create|update|upload|delete|merge)\w*

# Changes a cluster. Dropped, unless the job starts a cluster of its own.
cluster:
  commands:
    - kubectl ... (apply|create|delete|replace|patch|set|scale|rollout restart)
    - helm ... (install|upgrade|uninstall)

# Prepares a job, or moves files between jobs.
setup:
  actions:
    - .*(checkout|setup|install|toolchain|cache|artifact|harden-runner|alls-green|metadata-action|free-disk|mise-action).*
    - github/codeql-action/(init|autobuild)

test:
  commands:
    - (pytest|py\.test|unittest|tox|nox|jest|vitest|mocha|karma|ava|rspec|phpunit|pest|ctest|gotestsum|ginkgo|nextest|tarpaulin|llvm-cov|bats|cypress run|coverage run)
    - (npm|pnpm|yarn|bun|deno|node|npx|turbo|nx|lerna|go|cargo|cross|make|just|task|rake|rails|mix|dotnet|swift|dart|flutter|bazel|bazelisk|sbt|lein|stack|cabal|zig|meson|playwright|composer|hatch|mise|manage\.py) ... \S*(test|tests|spec|e2e|cover|coverage|cov)([-:_/]\S*)?
    - mvnw?(?!.*(skipTests|test\.skip)) ... (test|verify|package|install)
    - gradlew? ... (\S*test\w*|\S*check|build)
    - make ... (check|distcheck|ci)
    - ^((bash|sh|node|python3?) )?[\w./-]*[/_-](test|tests|runtests?)([-_.]\S*)?

build:
  actions:
    - .*/(build-push|bake)-action
  commands:
    - (npm|pnpm|yarn|bun|npx|turbo|nx|go|cargo|cross|dotnet|swift|flutter|bazel|zig|docker|buildx|uv|poetry|maturin|mix|sbt|just|nix|python3? -m) ... (build|compile)([-:]\S*)?
    - ^(\S*/)?(make|cmake|ninja|meson|mvnw?|gradlew?|msbuild|xcodebuild|tsc|gcc|clang)

# Inputs that keep an action from saving its cache, each with the value that lets it.
saving:
  save-if: true
  save-cache: true
  cache-save: true
  cache_save: true
  cache-save-if: true
  cache-write: true
  save: true
  cache-read-only: false
  skip-save-cache: false

# What is known to work on ubuntu-slim, which has no Docker daemon, Java, Go or Rust. The programs are from the
# image's README in actions/runner-images. Those that run a project's own scripts, such as make and npm, are left out,
# since the workflow does not say what those scripts need.
slim:
  actions:
    - actions/(checkout|github-script|labeler|stale|upload-artifact|download-artifact|cache(/\w+)?|dependency-review-action|create-github-app-token)
    - (dorny/paths-filter|tj-actions/changed-files|fkirc/skip-duplicate-actions|re-actors/alls-green|amannn/action-semantic-pull-request)
  commands:
    - (echo|printf|exit|true|false|test|set|export|read|local|cd|pwd|fi|done|esac|for|case|break|continue|\[\[?|[{}():;]+|\S+\))
    - (ls|cat|cp|mv|rm|mkdir|touch|head|tail|wc|sort|uniq|cut|tr|tee|date|basename|dirname|sleep|diff|cmp|grep|sed|sha256sum|base64)
    - (git|gh|jq|yq|curl|wget|tar|zip|unzip|shellcheck)

# What ties a step to x64. Each is looked for in its keys and values, as "key: value".
x64:
  - '(architecture|arch): (x64|x86|x86_64|amd64)\b'
  - GOARCH[:=] ?(amd64|386)\b
  - (linux[-_.](amd64|x64|x86_64)|(amd64|x86_64)[-_.](unknown-)?linux)(?=\S*\.(tar|tgz|zip|deb|gz|xz|sh)\b)
  - android-emulator-runner|browser-actions/setup-chrome|google-chrome|puppeteer/install|puppeteer browsers install chrome|ANDROID_NDK|playwright install.* chrome\b
  - (curl|wget) .*(linux[-_.](amd64|x64|x86_64))\b
  - '(?m)^(targets?|CARGO_BUILD_TARGET): (x86_64|i[56]86)-unknown-linux\S*'
  - cargo (test|build|run|nextest run) .*--target[ =](x86_64|i686)-unknown-linux
  - '(?m)(^|run: |&& )cross (test|build|run)\b|tool: (\S+,)?cross\b|use-cross: true'
  - '(?m)platforms?[:= ] ?linux/amd64(?![,\w/])'
  - qemu-system-x86|/dev/kvm|vmactions/\w+-vm|gcc-multilib|\bwine(boot|64)\b

# GitHub's own labels that no runner takes any more.
retired: [ubuntu-(16|18|20)\.04, 'windows-201[69]', 'macos-(10\.15|1[123])(-x?large)?']

# How a race gives an action's cache a key of its own. Each entry is chosen by the action's name.
caches:
  # The inputs that are a part of the key. Each line of one gets a prefix, and the first is set if it is missing.
  keyed:
    '[^/]+/(cache(/save|/restore)?|stickydisk)': [key, restore-keys]
    '[^/]+/rust-cache': [prefix-key]
    astral-sh/setup-uv: [cache-suffix]
    ruby/setup-ruby: [cache-version]
  # These hash the files of cache-dependency-path, where the input cache is set, or by default in these versions.
  hashed: '[^/]+/setup-(go|node|python|java)'
  by-default: '[^/]+/setup-(go@(?!v[1-3]\b)|node@(?!v[1-4]\b)).*'
  # The files that they hash if none is named, by the value of cache or else by the action.
  lists:
    go: [go.mod, go.sum]
    node: [package-lock.json, npm-shrinkwrap.json, yarn.lock, pnpm-lock.yaml]
    pip: ['**/requirements.txt', '**/pyproject.toml']
    pipenv: ['**/Pipfile.lock']
    poetry: ['**/poetry.lock']
    maven: ['**/pom.xml']
    gradle: ['**/*.gradle*']
    sbt: ['**/*.sbt']
  # These caches hold what one leg compiled or fetched, so each leg gets its own: by the action, or by a cached path.
  per-leg:
    hashed: '[^/]+/setup-(go|java)'
    inputs: {'[^/]+/rust-cache': prefix-key, astral-sh/setup-uv: cache-suffix}
    paths: '(?i)go-?(build|cache)|ccache|\btarget\b|\.m2\b|\.gradle\b'
  # The variable that these put before their keys.
  variables:
    gradle/(actions/setup-gradle|gradle-build-action): GRADLE_BUILD_ACTION_CACHE_KEY_PREFIX
  # These cache the results of their work, unless this input is true.
  results:
    golangci/golangci-lint-action: skip-cache
  # These have a key that is the same on every architecture.
  same-key: '[^/]+/setup-(go@v4|(node|python|java)@v[23])\b.*|graalvm/setup-graalvm.*'
  # These cache nothing, or only a tool that they download. Any other action may hide a cache.
  none:
    - actions/(checkout|(up|down)load-artifact|github-script)|docker://.*|docker/.*|dtolnay/.*
    - (taiki-e/install-action|pnpm/action-setup|oven-sh/setup-bun|denoland/setup-deno|re-actors/alls-green|step-security/harden-runner)

# Commands that choose their work by the files that changed, each with the edits that make it do all of its work.
# VALUE stands for one argument, and RANGE for a filter of commits such as '...[origin/main]'.
affected:
  '\bnx\b.* (--)?affected':
    ' affected:(test|build|lint|e2e)\b': ' run-many -t $1'
    ' affected(?![\w:])': ' run-many'
    ' --(affected|(base|head|files)[= ]VALUE)': ''
  '\bturbo\b':
    ' (--affected|(--filter|-F)[= ]RANGE)': ''
    '(--filter[= ][^\s\[]+?)(\.\.\.)?\[[^\]\n]*\]': '$1'
  '\bpnpm\b':
    ' (--filter|-F)[= ]RANGE': ' --recursive'
  '\blerna\b.* (run|exec) ':
    ' --since([= ](?!-)VALUE)?': ''
  '\bworkspaces foreach\b':
    ' --since(=VALUE)?': ' --all'
  '\bvitest\b':
    ' --changed([= ](?!-)VALUE)?(?![\w-])': ''
  ' --(changedSince|onlyChanged|lastCommit|only-changed)\b':
    ' --(changedSince[= ]VALUE|onlyChanged|lastCommit|only-changed(=VALUE)?)': ''

# These choose their work in the same way, and no edit of the command changes that.
only-changed:
  commands:
    - (npm|pnpm|yarn|bun|make|just|task)( run)?( -\S+)* \S*affected\S*
    - (moon ci|--changed-since\S*|--testmon)

# These hand the work to another service's machines, so the runner only waits.
elsewhere:
  actions:
    - (depot/(build-push|bake)-action|aws-actions/aws-codebuild-run-build|namespacelabs/nscloud-setup-buildx-action)
    - (saucelabs/saucectl-run-action|mobile-dev-inc/action-maestro-cloud|browserstack/github-actions.*)
  commands:
    - (start-ci-run(?!.*--no-distribution)|--remote_executor[= ]\S+|depot (build|bake))
    - (gcloud ... (builds submit|firebase test)|aws codebuild start-build\S*|az acr build|saucectl run|maestro cloud|eas build(?!.*--local))
    - ^ssh(?!.*(localhost|127\.0\.0\.1|git@)) ... \S*[@$]\S*

# These ask a registry whether it has an image.
image-lookup:
  commands:
    - ((docker|podman) (manifest inspect|pull|buildx imagetools inspect)|skopeo inspect|crane (manifest|digest))
