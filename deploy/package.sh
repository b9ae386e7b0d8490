#!/usr/bin/env bash
# package.sh BUILD TOOLCHAIN cpu|cuda
# Makes BUILD/channel, a conda channel with one package, from what is built there. Its
# environment.yml names that package.
set -euo pipefail
umask 022

build=$(realpath "$1") toolchain=$2 flavour=$3
channel=$build/channel
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

doc=$stage/share/doc/emosweep
mkdir -p "$stage"/{bin,info,share/emosweep} "$doc"
cp "$build"/bin/emosweep{,-parquet,-trainer} "$stage/bin"
cp -r "$build/share/emosweep/web" "$stage/share/emosweep"
cp -r LICENSE README.md docs examples deploy/systemd "$doc"
install -D -m 644 -t "$doc/prometheus" deploy/prometheus/alerts.yml
install -D -m 644 deploy/completions/emosweep.bash \
  "$stage/share/bash-completion/completions/emosweep"
install -D -m 644 -t "$stage/share/zsh/site-functions" deploy/completions/_emosweep
install -D -m 644 -t "$stage/share/fish/vendor_completions.d" deploy/completions/emosweep.fish
cd "$stage"
chmod -R u=rwX,go=rX .
# shellcheck disable=SC2016
patchelf --force-rpath --set-rpath '$ORIGIN/../lib' bin/*

# PostgreSQL and the packages whose libraries the programs load, at versions compatible with the
# toolchain's and in the variants that it asked for; and a glibc no older than the build's.
depends=$(jq --null-input --arg loaded "$(patchelf --print-needed bin/*)" \
  --rawfile asked "$toolchain/.packages" '
  ($loaded | split("\n") | map("lib/" + .)) as $libraries
  | ([$asked | splits("\\s") | split("=") | select(.[2]) | {(.[0]): .[2]}] | add) as $variants
  | [inputs
    | if .name == "sysroot_linux-64" then "__glibc >=\(.version)"
      elif .name == "postgresql" or any(.files[]; IN($libraries[]))
      then [.name, "~=\(.version)", $variants[.name] // empty] | join(" ")
      else empty end]' "$toolchain"/conda-meta/*.json)

find bin share -type f | LC_ALL=C sort >info/files
while read -r file; do
  printf '%s\t%s\t%s\n' "$file" "$(sha256sum <"$file")" "$(stat -c %s "$file")"
done <info/files | jq --null-input --raw-input '{paths_version: 1, paths: [inputs | split("\t")
  | {_path: .[0], path_type: "hardlink", sha256: .[1][:64], size_in_bytes: (.[2] | tonumber)}]}' \
  >info/paths.json

# Named by its content, so that no installer takes it for an earlier build that it has cached.
version=$("$build/bin/emosweep" --version)
variant=${flavour}_$(cat info/paths.json - <<<"$depends" | sha256sum | cut -c -8)
jq --null-input --arg version "$version" --arg build "$variant" --argjson depends "$depends" '
  {name: "emosweep", $version, $build, build_number: 0, $depends, license: "Apache-2.0",
   subdir: "linux-64", timestamp: (now * 1000 | floor)}' >info/index.json

name=emosweep-$version-$variant.tar.bz2
package=$channel/linux-64/$name
rm -rf "$channel"
mkdir -p "$channel"/{linux-64,noarch}
tar --create --bzip2 --file "$package" --owner 0 --group 0 --numeric-owner \
  --verbatim-files-from info/* --files-from info/files
jq --arg name "$name" --arg sum "$(sha256sum <"$package")" \
  --argjson size "$(stat -c %s "$package")" \
  '{info: {subdir}, packages: {($name): (. + {sha256: $sum[:64], $size})}}' \
  info/index.json >"$channel/linux-64/repodata.json"
echo '{"info": {"subdir": "noarch"}, "packages": {}}' >"$channel/noarch/repodata.json"
cat >"$channel/environment.yml" <<END
channels: [conda-forge]
dependencies:
  - file://$channel::emosweep=$version=$variant
END
echo "The package is $package"
