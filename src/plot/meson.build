arena_sources = []
if import('fs').exists('arena/meson.build')
  subdir('arena')
endif

plot_includes = include_directories('.')
plot_deps = [analysis_dep, pangocairo_dep, cairo_dep]
plot_lib = static_library('rt-plot',
  'rt-theme.c',
  arena_sources,
  include_directories: plot_includes,
  dependencies: plot_deps,
)
plot_dep = declare_dependency(
  link_with: plot_lib,
  include_directories: plot_includes,
  dependencies: plot_deps,
)
