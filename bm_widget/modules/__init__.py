"""The four rule modules. Apart from the catalogue, they are written with `bm_widget.kit` alone."""
