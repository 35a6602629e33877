duel_lib = static_library('rt-duel',
  'rt-duel-measures.c',
  'rt-duel-parameters.c',
  dependencies: core_dep,
)
duel_dep = declare_dependency(link_with: duel_lib, include_directories: '.', dependencies: core_dep)
