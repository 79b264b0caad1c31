"""`Rules`: the game's numbers, which house rules replace."""

import os

from bm_widget.core.ruleset import RulesData, Ruleset, read_rules
from bm_widget.storage.writer import PathLike


class Rules(RulesData):
    """The game's units, cards and die. `Rules()` is the boxed game; `replace` makes house rules."""

    # The methods import the TOML code when called, so that a plain game starts quickly.

    @staticmethod
    def loads(text: str | bytes) -> "Rules":
        """Read rules from TOML that holds the changes to the boxed game."""
        from bm_widget.io.toml_files import read_rules_text

        return public_rules(read_rules(read_rules_text(text, "The text")))

    def dumps(self) -> str:
        """The changes to the boxed game, as TOML."""
        from bm_widget.io.toml_files import rules_text

        return rules_text(self)

    @staticmethod
    def load(path: PathLike) -> "Rules":
        from bm_widget.io.toml_files import read_bytes, read_rules_text

        return public_rules(read_rules(read_rules_text(read_bytes(path), os.fspath(path))))

    def save(self, path: PathLike) -> None:
        from bm_widget.io.toml_files import save_rules

        save_rules(self, path)


def public_rules(ruleset: Ruleset) -> Rules:
    return Rules._from_ruleset(ruleset)
