plot_tests = {'arena': [], 'chart': [], 'layout': ['random-chart.c'], 'theme': []}
foreach name, helpers : plot_tests
  test(name,
    executable('test-' + name, 'test-' + name + '.c', helpers, dependencies: plot_dep),
    kwargs: test_options,
    suite: 'plot',
  )
endforeach
