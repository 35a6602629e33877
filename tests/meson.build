# These are the C tests. The Python tests beside them run under pytest: see conftest.py.
test_options = {
  'protocol': 'tap',
  'timeout': 300,
  'env': {
    'G_TEST_SRCDIR': meson.current_source_dir(),
    'G_DEBUG': 'gc-friendly',
    'G_SLICE': 'always-malloc',
    'LC_ALL': 'C.UTF-8',
    'LANGUAGE': '',
  },
}

subdir('core')
subdir('pursuit')
subdir('duel')
subdir('experiment')
subdir('analysis')
subdir('plot')
if get_option('gui')
  subdir('app')
endif
subdir('bench')
if get_option('fuzz')
  subdir('fuzz')
endif
