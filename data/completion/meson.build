completion_dir = get_option('datadir') / 'bash-completion' / 'completions'

install_data('rtevo-cli.bash', rename: 'rtevo-cli', install_dir: completion_dir)
if get_option('gui')
  install_data('rtevo.bash', rename: 'rtevo', install_dir: completion_dir)
endif
