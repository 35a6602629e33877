plot_dep = declare_dependency(include_directories: '.', dependencies: [analysis_dep, pangocairo_dep, cairo_dep])
