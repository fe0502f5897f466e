# shellcheck shell=bash
# What checks the GitHub backend from outside: a workflow linter, a workflow runner and GitHub's own API description.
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
