"""Writes js/src/protocol/generated.ts from the types in bm_widget/ui/protocol.

`npm run typecheck` runs this first. The bundles do not need the file, since it holds only types.
"""

import json
import sys
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))  # This checkout, and not an installed copy.

from bm_widget.reports.markup import Shape  # noqa: E402
from bm_widget.ui.protocol import (  # noqa: E402
    commands,
    editor_scenes,
    file_scenes,
    guest_scenes,
    lab_scenes,
    replies,
    scenes,
)

HEADER = """// Generated from bm_widget/ui/protocol by tools/typescript_types.py. Do not edit.
export type Shape = [string, Record<string, string | number>, ...(Shape | string)[]];
"""
SIMPLE = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Shape: "Shape",
}


def typescript(hint: Any) -> str:
    if hint in SIMPLE:
        return SIMPLE[hint]
    if is_typeddict(hint):
        return str(hint.__name__)
    origin: object = get_origin(hint)
    if origin is Literal:
        return " | ".join(map(json.dumps, get_args(hint)))
    parts = [*map(typescript, get_args(hint))]
    if origin in (Union, UnionType):
        return " | ".join(parts)
    if origin is list:
        return f"Array<{parts[0]}>"
    if origin is dict:
        return f"Record<{', '.join(parts)}>"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    raise TypeError(f"There is no TypeScript type for {hint}.")


def interface(record: Any) -> str:
    fields = "".join(
        f"  {key}{'?' if key in record.__optional_keys__ else ''}: {typescript(hint)};\n"
        for key, hint in get_type_hints(record).items()
    )
    return f"export interface {record.__name__} {{\n{fields}}}\n"


def main() -> None:
    declarations = [HEADER]
    modules = scenes, editor_scenes, lab_scenes, file_scenes, guest_scenes, replies, commands
    named = {name: value for module in modules for name, value in vars(module).items()}
    for name, value in named.items():
        if is_typeddict(value):
            declarations.append(interface(value))
        elif isinstance(value, UnionType):
            declarations.append(f"export type {name} = {typescript(value)};\n")
    (ROOT / "js/src/protocol/generated.ts").write_text("\n".join(declarations), encoding="utf-8")


if __name__ == "__main__":
    main()
