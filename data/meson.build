subdir('completion')
subdir('man')
subdir('presets')
if get_option('gui')
  subdir('desktop')
endif
