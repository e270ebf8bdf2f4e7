# Sourced by the other scripts. Sets $root and $venv, and defines `prepare`.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

find_python() {
  for python in python3 python3.13 python3.12 python3.11 python; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  echo "Kareta needs Python 3.11 or newer, and none is on the PATH." >&2
  return 1
}

# prepare [EXTRA]: install Kareta, with that extra, unless the same versions are there already.
prepare() {
  local stamp=$venv/.installed-${1:-site} wanted python
  wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
  [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && [ -x "$venv/bin/python" ] && return
  echo "Installing Kareta into $venv. This takes a minute, once."
  if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
    python=$(find_python)
    "$python" -m venv --clear "$venv"
  fi
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
    --constraint "$root/constraints.txt" --editable "$root${1:+[$1]}"
  echo "$wanted" | tee "$stamp" >"$venv/.installed-site"
} >&2
