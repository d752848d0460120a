"""The players' languages: gettext catalogues, and text put into them."""
