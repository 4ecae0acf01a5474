#!/bin/sh
# Installs system packages that are missing, from Debian's or Homebrew's builds.
# "servers": Redis and PostgreSQL for the tests. "venv": the part of Python that Debian ships apart.
set -eu

has_postgres() {
    for initdb in /usr/lib/postgresql/*/bin/initdb /opt/homebrew/opt/postgresql*/bin/initdb \
        /usr/local/opt/postgresql*/bin/initdb; do
        [ -x "$initdb" ] && return 0
    done
    command -v initdb >/dev/null
}

debian="" homebrew=""
if [ "$1" = venv ]; then
    debian="python3-venv"
else
    command -v redis-server >/dev/null || { debian="redis-server"; homebrew="redis"; }
    has_postgres || { debian="$debian postgresql"; homebrew="$homebrew postgresql@17"; }
fi
[ -n "$debian" ] || exit 0

echo "Installing:$debian" >&2
# shellcheck disable=SC2086  # the lists are meant to split into words
if command -v apt-get >/dev/null; then
    as_root=""
    [ "$(id -u)" = 0 ] || as_root="sudo"
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $debian
elif command -v brew >/dev/null && [ -n "$homebrew" ]; then
    brew install $homebrew
else
    echo "Neither apt-get nor Homebrew can do that here. Install it yourself, then run make again." >&2
    exit 1
fi
