# shellcheck shell=bash
# What checks the GitHub backend from outside: a workflow linter, a workflow runner, and GitHub's own API description and parser.
conda_install act actionlint
export FURLONG_GITHUB_OPENAPI=$TOOLS/octokit-openapi-24.0.0/package/generated/api.github.com.json
if [ ! -f "$FURLONG_GITHUB_OPENAPI" ]; then
  mkdir -p "$TOOLS/octokit-openapi-24.0.0"
  (
    cd "$TOOLS/octokit-openapi-24.0.0" || exit
    archive=$(npm pack --silent @octokit/openapi@24.0.0)
    tar -xzf "$archive" package/generated/api.github.com.json
    rm "$archive"
  )
fi
# The parser imports JSON in a way that only a bundler accepts.
if ! command -v check-workflows >/dev/null; then
  npm install --silent --prefix "$TOOLS/workflow-parser" @actions/workflow-parser@0.3.61 esbuild@0.28.2
  NODE_PATH=$TOOLS/workflow-parser/node_modules "$TOOLS/workflow-parser/node_modules/.bin/esbuild" .ci/tools/check-workflows.mjs \
    --bundle --platform=node --format=esm --main-fields=module,main --log-level=warning --outfile="$TOOLS/workflow-parser/check.mjs" \
    --banner:js=$'#!/usr/bin/env node\nimport { createRequire } from "node:module"; const require = createRequire(import.meta.url);'
  chmod +x "$TOOLS/workflow-parser/check.mjs"
  ln -sf "$TOOLS/workflow-parser/check.mjs" "$TOOLS/bin/check-workflows"
fi
