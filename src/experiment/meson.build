experiment_dep = declare_dependency(include_directories: '.', dependencies: [pursuit_dep, duel_dep])
