# shellcheck shell=bash
# Completion for bash. Where emosweep offers nothing, bash offers files.

_emosweep() {
  local offers
  offers=$(printf '%s\n' "${COMP_WORDS[@]:1:COMP_CWORD}" | "${1/#\~/$HOME}" complete | cut -f 1)
  mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$2")
}

complete -o default -F _emosweep emosweep
