datadir = get_option('datadir')

i18n.merge_file(
  input: application_id + '.desktop.in',
  output: application_id + '.desktop',
  type: 'desktop',
  po_dir: meson.project_source_root() / 'po',
  install: true,
  install_dir: datadir / 'applications',
)
i18n.merge_file(
  input: meson.project_source_root() / application_id + '.metainfo.xml',
  output: application_id + '.metainfo.xml',
  po_dir: meson.project_source_root() / 'po',
  install: true,
  install_dir: datadir / 'metainfo',
)
install_data(application_id + '.mime.xml',
  rename: application_id + '.xml',
  install_dir: datadir / 'mime' / 'packages',
)
install_data('icons' / 'scalable' / 'apps' / application_id + '.svg',
  install_dir: datadir / 'icons' / 'hicolor' / 'scalable' / 'apps',
)
install_data('icons' / 'symbolic' / 'apps' / application_id + '-symbolic.svg',
  install_dir: datadir / 'icons' / 'hicolor' / 'symbolic' / 'apps',
)
install_data(application_id + '.gschema.xml', install_dir: datadir / 'glib-2.0' / 'schemas')

# The program finds this copy when it runs from the build tree.
compiled_schemas = gnome.compile_schemas(
  build_by_default: true,
  depend_files: application_id + '.gschema.xml',
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
