#!/usr/bin/env bash
# toolchain.sh PREFIX ENVIRONMENT_FILE...
# Installs the files' conda-forge packages, and those of their `pip:` lists, into PREFIX, unless it
# holds exactly those already.
set -euo pipefail

prefix=$1
shift
mapfile -t packages < <(sed -n '/pip:$/d; s/^  - //p' "$@")
mapfile -t wheels < <(sed -n 's/^      - //p' "$@")
wanted=("${packages[@]}" "${wheels[@]}")
stamp=$prefix/.packages
if [[ -f $stamp && $(<"$stamp") == "${wanted[*]}" ]]; then
  exit 0
fi

download_micromamba() {
  local releases=https://github.com/mamba-org/micromamba-releases/releases/download
  local url=${MICROMAMBA_URL:-$releases/2.9.0-0/micromamba-linux-64}
  local digest=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3
  echo "Downloading micromamba from $url" >&2
  mkdir -p "$(dirname "$1")"
  curl --fail --silent --show-error --location --output "$1.part" "$url"
  if ! sha256sum --check --status <<<"$digest  $1.part"; then
    rm "$1.part"
    echo "That is not the pinned micromamba. Install micromamba, mamba or conda and try again." >&2
    exit 1
  fi
  chmod +x "$1.part"
  mv "$1.part" "$1"
}

installer=$(type -P micromamba || type -P mamba || type -P conda || true)
if [[ -z $installer ]]; then
  installer=$(dirname "$prefix")/micromamba
  [[ -x $installer ]] || download_micromamba "$installer"
fi

echo "Installing packages into $prefix" >&2
# Cluster login nodes and CI build for GPUs without having a driver.
export CONDA_OVERRIDE_CUDA=13.0
# --quiet would hide the reason for a failure too.
if ! log=$("$installer" create --yes --prefix "$prefix" \
  --override-channels --channel conda-forge "${packages[@]}" 2>&1); then
  tail -n 40 <<<"$log" >&2
  exit 1
fi
if ((${#wheels[@]} > 0)); then
  "$prefix/bin/python" -m pip install --quiet --no-deps --only-binary :all: \
    --root-user-action ignore "${wheels[@]}"
fi
echo "${wanted[*]}" >"$stamp"
