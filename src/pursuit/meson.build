pursuit_lib = static_library('rt-pursuit',
  'rt-pursuit-measures.c',
  'rt-pursuit-parameters.c',
  dependencies: core_dep,
)
pursuit_dep = declare_dependency(
  link_with: pursuit_lib,
  include_directories: '.',
  dependencies: core_dep,
)
