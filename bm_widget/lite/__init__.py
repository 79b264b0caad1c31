"""A JupyterLite site of notebooks, with this package inside. Run `python -m bm_widget.lite`."""
