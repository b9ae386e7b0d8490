#!/usr/bin/env bash
# install.sh CHANNEL PREFIX
# Installs the package that package.sh made, with all that it needs, in a folder of its own under
# PREFIX/lib/emosweep. Only then are PREFIX's links turned to it, so a failure changes nothing, and
# what is running keeps its files.
set -euo pipefail
umask 022

channel=$1 prefix=$(realpath -m "${2/#\~/$HOME}")
release=$(basename "$channel"/linux-64/*.tar.bz2 .tar.bz2)
mkdir -p "$prefix/lib/emosweep"
# Its name has a digest of its contents, so one that is there is the same, and may be running.
if [[ ! -f $prefix/lib/emosweep/$release/.packages ]]; then
  "$(dirname "$0")/toolchain.sh" "$prefix/lib/emosweep/$release" "$channel/environment.yml"
fi

# Not share/emosweep: under ~/.local, that is where `up` keeps its data.
for path in bin/emosweep share/doc/emosweep share/bash-completion/completions/emosweep \
  share/zsh/site-functions/_emosweep share/fish/vendor_completions.d/emosweep.fish; do
  mkdir -p "$(dirname "$prefix/$path")"
  ln --symbolic --force --no-target-directory "$prefix/lib/emosweep/$release/$path" "$prefix/$path"
done
echo "The program is $prefix/bin/emosweep"
echo "To try it: $prefix/share/doc/emosweep/examples/demo.sh $prefix/bin/emosweep"
