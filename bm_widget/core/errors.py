"""The errors that a caller may want to catch."""

from collections.abc import Iterable

MAX_FAULTS_SHOWN = 100


class IllegalActionError(ValueError):
    """A refused action. The game is unchanged, and `rule` is a stable key for the broken rule."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(rule, message)
        self.rule = rule

    def __str__(self) -> str:
        return str(self.args[1])


class SolveError(ValueError):
    """A position that cannot be solved. `reason` is "size", "secrets", "setting up" or "over"."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[1])


class FaultsError(ValueError):
    """Input that is refused. `faults` lists everything that is wrong with it."""

    _subject = "The input"

    def __init__(self, faults: Iterable[str]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return self.faults[0] if len(self.faults) == 1 else self._listed(self._subject)

    def _listed(self, subject: str) -> str:
        count = len(self.faults)
        lines = "".join(f"\n- {fault}" for fault in self.faults[:MAX_FAULTS_SHOWN])
        rest = "\nThe error's `faults` has the rest." if count > MAX_FAULTS_SHOWN else ""
        return f"{subject} has {count:,} {'faults' if count > 1 else 'fault'}:{lines}{rest}"


class ScenarioError(FaultsError):
    """A scenario that cannot be played. `faults` lists everything that is wrong with it."""

    _subject = "The scenario"


class RulesError(FaultsError):
    """House rules that cannot be used."""

    _subject = "This set of rules"


class FileFormatError(ValueError):
    """A file that cannot be read. The message names the file, the place and the cause."""


class OverwriteError(FileExistsError, ValueError):
    """A write that was refused, since it would destroy something else. The file is unchanged."""


class FaultyFileError(FaultsError, FileFormatError):
    """A file that can be parsed, but whose content has faults."""

    def __init__(self, faults: Iterable[str], source: str) -> None:
        super().__init__(faults)
        self.args = (self.faults, source)

    def __str__(self) -> str:
        return self._listed(self.args[1])


class ScenarioFileError(FaultyFileError, ScenarioError):
    """A scenario file that can be parsed, but whose content has faults."""
