# Completion for fish. Where emosweep offers nothing, fish offers files.

function __emosweep_offers
    set -l before (commandline --current-process --tokenize --cut-at-cursor)
    set -l unfinished (commandline --current-token --cut-at-cursor)
    printf '%s\n' $before[2..] "$unfinished" | $before[1] complete
end

complete emosweep --no-files --condition 'count (__emosweep_offers) >/dev/null' \
    --arguments '(__emosweep_offers)'
