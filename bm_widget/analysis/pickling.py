"""Pickling a user's code as it is in this process, so that no worker imports an older version."""

import dis
import functools
import io
import pickle
import random
import sys
from collections.abc import Collection, Iterable
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import cloudpickle

from bm_widget.core.ruleset import Ruleset

_CACHED_FUNCTION = type(functools.cache(len))
_IMPORTING_FUNCTIONS = {"import_module", "__import__"}
_INSTALL_FOLDERS = {"site-packages", "dist-packages"}
_IMPORT_DETAILS = {"__builtins__", "__loader__", "__spec__"}


def users_packages(code: Iterable[object]) -> set[str]:
    """The imported packages that are not installed libraries, and those that define `code`."""
    defining = {_package(getattr(each, "__module__", None) or "builtins") for each in code}
    local = {name for name in sys.modules.copy() if "." not in name and _is_local(name)}
    return local | (defining - sys.stdlib_module_names - {"bm_widget"})


def pack(value: object, packages: Collection[str]) -> bytes:
    """A pickle that holds whatever `value` uses from those packages, and not just its name."""
    modules = {sys.modules.get(name) for name in packages}
    registered = cloudpickle.list_registry_pickle_by_value()
    added = [m for m in modules if m and m.__name__ in sys.modules.keys() - registered]
    for module in added:
        cloudpickle.register_pickle_by_value(module)
    try:
        return pickled_state(value, packages)
    finally:
        for module in added:
            cloudpickle.unregister_pickle_by_value(module)


def pickled_state(value: object, packages: Collection[str]) -> bytes:
    """Bytes that change whenever the value changes, or anything that it refers to."""
    _Pickler(file := io.BytesIO(), packages).dump(value)
    return file.getvalue()


def unpack(data: bytes, packages: Collection[str]) -> Any:
    """Unpickle, but refuse anything that would be imported from those packages."""

    class Unpickler(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            if _package(module) in packages:
                raise pickle.UnpicklingError(f"{module}.{name} is pickled only by its name")
            return super().find_class(module, name)

    return Unpickler(io.BytesIO(data)).load()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, packages: Collection[str]) -> None:
        super().__init__(file)
        self._packages = packages

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            _refuse_local_imports(value, self._packages)
        elif isinstance(value, ModuleType) and _package(value.__name__) in self._packages:
            # Filled in after it is made, since modules may import each other.
            names = {key: item for key, item in vars(value).items() if key not in _IMPORT_DETAILS}
            return ModuleType, (value.__name__,), names
        elif isinstance(value, ModuleType) and value.__name__ == "random":
            # A copy, with its own generator. A Dask worker itself draws from the real one.
            return ModuleType, ("random",), {name: getattr(value, name) for name in random.__all__}
        elif isinstance(value, _CACHED_FUNCTION) and _package(value.__module__) in self._packages:
            return _cached, (value.__wrapped__, value.cache_parameters())
        elif isinstance(value, Ruleset):  # Its cache would look like a bot's changing state.
            return Ruleset, (value.parts, value.troops)
        reduced = super().reducer_override(value)
        if isinstance(value, type) and reduced is not NotImplemented and len(reduced) > 2:
            return _as_new_class(*reduced)
        return reduced


def _as_new_class(make: Any, arguments: tuple[Any, ...], state: Any, *rest: Any) -> Any:
    """Drop the class's tracking id. With it, a worker would keep methods that were deleted."""
    *definition, _tracking_id, extra = arguments
    state[0].pop("__slotnames__", None)  # Pickling an instance adds it.
    return make, (*definition, None, extra), state, *rest


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def _refuse_local_imports(code: CodeType, packages: Collection[str]) -> None:
    """An import inside a function would give a worker the file on disk, or an outdated copy."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    names = ["a module by name"] if _IMPORTING_FUNCTIONS.intersection(code.co_names) else []
    for level, step in zip(steps, steps[2:], strict=False):
        if step.opname == "IMPORT_NAME":
            package = _package(step.argval)
            if level.argval or package in (*packages, "random") or _is_local(package):
                names.append(step.argval or "its own package")
    if names:
        raise pickle.PicklingError(
            f"{code.co_name} imports {names[0]} as it runs, and not at the top of the file"
        )


def _package(module: str) -> str:
    return module.partition(".")[0]


def _is_local(package: str) -> bool:
    """Whether it lies outside the standard library and the folders that pip installs to."""
    module = sys.modules.get(package)
    spec = getattr(module, "__spec__", None) if package in sys.modules else find_spec(package)
    if spec is None or package == "bm_widget" or package in sys.stdlib_module_names:
        return False
    places = [spec.origin] if spec.has_location else spec.submodule_search_locations or []
    return any(_INSTALL_FOLDERS.isdisjoint(Path(str(place)).parts) for place in places)
