"""The words for which version of the game a study played."""

from collections.abc import Iterator, Mapping
from typing import Any

from bm_widget.core.ruleset import changes_of, rules_of, standard_ruleset
from bm_widget.modules.registry import changed_options, options_of, signature_of
from bm_widget.rules.context import GameConfig
from bm_widget.rules.hooks import Module

MOST_CHANGES_SHOWN = 8


def version_of(config: GameConfig) -> str:
    """Such as "Borderlands, siege (gate_hp=2), house rules (orcs: combat 4)"."""
    parts = [config.scenario.name or "A position", *map(_module, config.modules)]
    if changes := [*_changes(changes_of(rules_of(config.ruleset)))]:
        if more := changes[MOST_CHANGES_SHOWN:]:
            changes[MOST_CHANGES_SHOWN:] = [f"and {len(more)} more"]
        parts.append(f"house rules ({'; '.join(changes)})")
    return ", ".join(parts)


def _module(module: Module) -> str:
    if options_of(module) is None:
        options = signature_of(module)
    else:
        options = ", ".join(f"{k}={v!r}" for k, v in (changed_options(module) or {}).items())
    return f"{module.name} ({options})" if options else module.name


def _changes(changes: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    for part, entries in changes.items():
        if part != "units":
            yield _change(part.replace("_", " "), entries)
            continue
        for kind, ruleset in entries.items():
            yield _change(kind if kind in standard_ruleset().kinds else f"new {kind}", ruleset)


def _change(subject: str, values: Mapping[str, Any]) -> str:
    return f"{subject}: {', '.join(f'{name} {value}' for name, value in values.items())}"
