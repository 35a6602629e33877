experiment_fixtures = static_library('experiment-fixtures', 'rt-fixtures.c',
  dependencies: experiment_dep)

foreach name : ['experiment', 'store', 'runner']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), link_with: experiment_fixtures,
      dependencies: [experiment_dep, json_dep, sqlite_dep]),
    kwargs: isolated_test_options, suite: 'experiment')
endforeach

# Preloaded by test_store_faults.py.
shared_module('no-locks', 'no-locks.c', override_options: ['b_sanitize=none'])
