# shellcheck shell=bash
# The newest Java that Furlong promises to run on.
JAVA_25=$(find /usr/lib/jvm -maxdepth 1 -name '*-25-*' -print -quit 2>/dev/null || true)
if [ -z "$JAVA_25" ]; then
  JAVA_25=$TOOLS/java-25/lib/jvm
  [ -d "$JAVA_25" ] || micromamba create --yes --quiet --prefix "$TOOLS/java-25" --channel conda-forge openjdk=25
fi
export JAVA_25
apt_install groff-base
