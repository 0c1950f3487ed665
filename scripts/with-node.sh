#!/bin/sh
# Runs a command on Node 24 or later, with the project's packages installed.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
own_node="${XDG_CACHE_HOME:-$HOME/.cache}/harness-board/node-24"

node_is_current() {
  node -e 'process.exit(parseInt(process.versions.node) >= 24 ? 0 : 1)' 2>/dev/null
}

if ! node_is_current; then
  if [ ! -x "$own_node/bin/node" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "Harness Board needs Node 24 or later. Install it from https://nodejs.org, or install micromamba and run this again." >&2
      exit 1
    fi
    echo "Installing Node 24 from conda-forge into $own_node" >&2
    micromamba create --quiet --yes --prefix "$own_node" --channel conda-forge nodejs=24 >&2
  fi
  PATH="$own_node/bin:$PATH"
fi

export PATH="$root/node_modules/.bin:$PATH"
export WRANGLER_SEND_METRICS=false WRANGLER_SEND_ERROR_REPORTS=false WRANGLER_HIDE_BANNER=true
export CLOUDFLARE_CF_FETCH_ENABLED=false ASTRO_TELEMETRY_DISABLED=1 ASTRO_DISABLE_UPDATE_CHECK=true

# npm writes this file last, so it is missing or older after an unfinished or outdated install.
installed="$root/node_modules/.package-lock.json"
if [ ! -f "$installed" ] || [ "$root/package-lock.json" -nt "$installed" ]; then
  (cd "$root" && npm install --ignore-scripts --no-audit --no-fund >&2 && touch "$installed")
fi

exec "$@"
