#!/bin/sh
# Installs a pinned openclaw and its WhatsApp plugin under .cache/openclaw (about 1 GB). Safe to run again.
set -eu

VERSION=2026.9.6
NODE_VERSION=24.16.0
ROOT="$(cd "$(dirname "$0")/../.." && pwd)/.cache/openclaw"

suits() {
    "$1" -e 'const [major, minor] = process.versions.node.split(".").map(Number);
             process.exit((major === 24 && minor >= 16) || (major === 26 && minor >= 1) || major > 26 ? 0 : 1)' 2>/dev/null
}

find_node() {
    if suits node && command -v npm >/dev/null; then
        ln -sf "$(node -p process.execPath)" bin/node
    elif command -v micromamba >/dev/null; then
        rm -rf node
        micromamba create --yes --quiet --prefix "$ROOT/node" --channel conda-forge "nodejs>=$NODE_VERSION,<25"
        ln -sf "$ROOT/node/bin/node" "$ROOT/node/bin/npm" bin/
    elif command -v npm >/dev/null; then
        rm -rf node
        npm install --prefix "$ROOT/node" --no-audit --no-fund "node@$NODE_VERSION"
        ln -sf "$ROOT/node/node_modules/node/bin/node" bin/node
    else
        echo "openclaw needs Node $NODE_VERSION or a later 24. Install Node with npm, or micromamba, and run this again." >&2
        exit 1
    fi
}

mkdir -p "$ROOT/bin"
cd "$ROOT"
if suits bin/node && [ "$(cat installed 2>/dev/null)" = "$VERSION $ROOT" ]; then
    exit 0
fi
rm -f installed
suits bin/node || find_node
PATH="$ROOT/bin:$PATH"

echo "Installing openclaw $VERSION"
echo '{"private": true}' >package.json
npm install --ignore-scripts --no-audit --no-fund --no-package-lock "openclaw@$VERSION"
ln -sf "$ROOT/node_modules/openclaw/openclaw.mjs" bin/openclaw

# Only a plugin that openclaw installed itself is trusted, so it goes into a home that each test run starts from.
npm_config_userconfig="$(npm config get userconfig)"
for name in $(env | sed -n 's/^\(OPENCLAW_[A-Z_]*\)=.*/\1/p'); do unset "$name"; done
export npm_config_userconfig HOME="$ROOT/template"
export OPENCLAW_NO_AUTO_UPDATE=1 OPENCLAW_DISABLE_BONJOUR=1 OPENCLAW_OFFLINE=1 DO_NOT_TRACK=1
rm -rf template
mkdir template
node node_modules/openclaw/scripts/postinstall-bundled-plugins.mjs
openclaw plugins install "npm:@openclaw/whatsapp@$VERSION" --pin
rm -rf template/.npm

echo "$VERSION $ROOT" >installed
