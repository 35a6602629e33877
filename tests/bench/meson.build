subdir('peers')

if get_option('gui')
  executable('bench-window', 'bench-window.c', dependencies: app_dep)
endif
