"""The errors that a caller may want to catch."""

from collections.abc import Iterable


class IllegalActionError(ValueError):
    """A refusal. The game is unchanged, and `rule` is a stable key for the rule that refused."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(rule, message)
        self.rule = rule

    def __str__(self) -> str:
        return str(self.args[1])


class ScenarioError(ValueError):
    """A scenario that cannot be played. `faults` lists everything that is wrong with it."""

    def __init__(self, faults: Iterable[str]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        if len(self.faults) == 1:
            return self.faults[0]
        lines = "".join(f"\n- {fault}" for fault in self.faults)
        return f"The scenario has {len(self.faults)} faults:{lines}"


class FileFormatError(ValueError):
    """A file that cannot be read. The message names the file, the place and the cause."""
