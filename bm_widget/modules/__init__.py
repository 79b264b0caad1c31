"""The four rule modules. Apart from the registry, they import only `bm_widget.kit`."""
