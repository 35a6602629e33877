subdir('arena')

plot_includes = include_directories('.', 'arena')
plot_deps = [analysis_dep, pangocairo_dep, cairo_dep]
plot_lib = static_library('rt-plot',
  'rt-chart-axes.c',
  'rt-chart-captions.c',
  'rt-chart-export.c',
  'rt-chart-frame.c',
  'rt-chart-hit.c',
  'rt-chart-layout.c',
  'rt-chart-legend.c',
  'rt-chart-lines.c',
  'rt-chart-ranges.c',
  'rt-chart-shapes.c',
  'rt-chart-text.c',
  'rt-chart.c',
  'rt-figure-keys.c',
  'rt-figure-plan.c',
  'rt-figure-shapes.c',
  'rt-figure.c',
  'rt-label.c',
  'rt-numeral.c',
  'rt-report-folder.c',
  'rt-report-page.c',
  'rt-report.c',
  'rt-ruler.c',
  'rt-scale.c',
  'rt-theme.c',
  arena_sources,
  c_pch: glib_pch,
  include_directories: plot_includes,
  dependencies: plot_deps,
)
plot_dep = declare_dependency(
  link_with: plot_lib,
  include_directories: plot_includes,
  dependencies: plot_deps,
)
