# Each part of the window lists its templates in its own resource file.
ui_resources = [gnome.compile_resources('rt-resources', 'rtevo.gresource.xml',
  source_dir: ['.', '..' / 'data' / 'desktop'],
  c_name: 'rt',
)]
foreach part : ['setup', 'watch', 'compare', 'play']
  ui_resources += gnome.compile_resources('rt-@0@-resources'.format(part),
    part / part + '.gresource.xml',
    source_dir: part,
    c_name: 'rt_' + part,
  )
endforeach
