# shellcheck shell=bash
# Completion for rtevo.

_rtevo() {
    mapfile -t COMPREPLY < <([[ $2 != -* ]] || compgen -W '--help --version' -- "$2")
}

complete -o default -F _rtevo rtevo
