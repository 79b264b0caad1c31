"""Libraries that only some users have."""

from importlib import import_module
from typing import Any


def optional(module: str, user: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        raise ImportError(
            f"{user} needs {package}. Install it with: pip install {package}"
        ) from error


def data_frame(*arguments: Any, **options: Any) -> Any:
    return optional("pandas", "to_pandas()").DataFrame(*arguments, **options)
