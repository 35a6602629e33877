# Each layer sees the headers of the layers that it names as dependencies, and no others.
subdir('core')
subdir('pursuit')
subdir('duel')
subdir('experiment')
subdir('analysis')
subdir('plot')
subdir('cli')
if get_option('gui')
  subdir('app')
endif
