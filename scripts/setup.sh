# Sourced by scripts/run and scripts/test, from the top of the checkout.

# Usage: prepare_python run|test. Makes .venv hold those requirements, and puts it first on the PATH.
prepare_python() {
  local pins=requirements/$1.txt installed=.venv/installed-$1.txt made_for
  made_for="$(pwd -P) $(<.python-version)"
  # A checkout that was moved or copied has a .venv that still points at the old place.
  if [ "$(cat .venv/checkout 2>/dev/null)" != "$made_for" ] || ! [ -x .venv/bin/python ]; then
    create_venv
    echo "$made_for" >.venv/checkout
  fi
  if ! cmp -s "$pins" "$installed"; then
    echo "Installing Python packages into .venv (needed only once) ..." >&2
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --requirement "$pins" --editable . >&2
    cp "$pins" "$installed"
  fi
  export PATH="$PWD/.venv/bin:$PATH"
}

# Exactly the pinned version: a newer Python may have no builds of the pinned packages.
create_venv() {
  local python version
  version=$(<.python-version)
  for python in "python$version" python3 python; do
    if [[ $("$python" --version 2>/dev/null) == "Python $version."* ]]; then
      "$python" -m venv --clear .venv >&2 || fail "Python's venv module is missing. On Debian: apt install python3-venv"
      return
    fi
  done
  command -v uv >/dev/null ||
    fail "Neuroplane needs Python $version. Install it (https://www.python.org/downloads/), or uv, which fetches it."
  uv venv --quiet --clear --seed --python "$version" .venv
}

# Usage: need PROGRAM DEBIAN_PACKAGE HOMEBREW_FORMULA [OTHER_NAME ...]
need() {
  local program=$1 debian=$2 homebrew=$3 name
  for name in "$program" "${@:4}"; do
    command -v "$name" >/dev/null && return
  done
  echo "Installing $program ..." >&2
  if command -v apt-get >/dev/null; then
    as_root apt-get update -qq && as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qqy "$debian" && return
  elif command -v brew >/dev/null; then
    brew install "$homebrew" && return
  fi
  fail "The checks need $program, which could not be installed here. Install it, and run this again."
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

fail() {
  echo "$1" >&2
  exit 1
}
