# The template and catalogues are kept up to date by ./update.
i18n.gettext('rtevo', preset: 'glib')
