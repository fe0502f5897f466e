name: A set-up action's cache
description: Stands in for setup-go and setup-java under act. It installs nothing, and caches CACHED in CACHE_STORE.
inputs:
  cache-dependency-path:
    description: The files whose hash is in the key.
    default: dependencies.lock
runs:
  using: node20
  main: cache.js
  post: cache.js
  post-if: success()
