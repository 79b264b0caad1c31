"""Importing the libraries that the package does not require, such as pandas."""

from importlib import import_module
from typing import Any


def optional(module: str, feature: str) -> Any:
    """Import a library, or say that `feature` needs it and how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        raise ImportError(
            f"{feature} needs {package}. Install it with: pip install {package}"
        ) from error


def data_frame(*arguments: Any, **options: Any) -> Any:
    return optional("pandas", "to_pandas()").DataFrame(*arguments, **options)
