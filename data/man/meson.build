install_man('rtevo-cli.1')
if get_option('gui')
  install_man('rtevo.1')
endif
