"""`DiceLab`: one attack, with dials."""

from collections import Counter
from collections.abc import Iterable, Mapping
from threading import RLock
from typing import Any

import traitlets

from bm_widget.display.assets import asset
from bm_widget.display.host import Answering
from bm_widget.display.lab_view import MODES, Bench, bench_view
from bm_widget.display.pacing import Pacer
from bm_widget.display.sprites import dice_sprites
from bm_widget.model import checks
from bm_widget.model.chance import FACES, Die
from bm_widget.probability.attack import AttackOdds, odds
from bm_widget.probability.mistakes import MAX_DICE, MAX_ROLLS, count_of, from_pandas
from bm_widget.probability.sample import Sample

_COUNTS = {
    "attack": ("dice", 0),
    "defence": ("dice", 0),
    "lives": ("lives", 1),
    "hits": ("hits", 0),
}


class _Count(traitlets.Int):  # type: ignore[type-arg]
    """A whole number, refused in the same words as by `odds`."""

    def validate(self, obj: Any, value: Any) -> int:
        things, least = _COUNTS.get(self.name or "", ("faces", 0))
        try:
            return count_of(value, things, least, 100 if things == "faces" else MAX_DICE)
        except ValueError as error:
            raise traitlets.TraitError(str(error)) from None


class DiceLab(Answering):
    """Change the dice and watch the odds; roll them, or tally real rolls, and compare.

    The question is the chance of `mode` ("exactly", "at least" or "at most") `hits` hits. With
    `guessing` on, the exact answer stays in Python until it is asked for.
    """

    _esm = asset("lab.js")
    _css = asset("picture.css") + asset("lab.css")
    _sprites = traitlets.Dict().tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    attack = _Count(3).tag(sync=True)
    defence = _Count(3).tag(sync=True)
    lives = _Count(3).tag(sync=True)
    skull = _Count(3).tag(sync=True)
    shield = _Count(1).tag(sync=True)
    blank = _Count(2).tag(sync=True)
    mode = traitlets.Enum([*MODES], "at least").tag(sync=True)
    hits = _Count(2).tag(sync=True)
    guessing = traitlets.Bool(False).tag(sync=True)

    def __init__(
        self,
        attack: int = 3,
        defence: int | None = None,
        lives: int = 3,
        *,
        defense: int | None = None,
        die: Die | None = None,
        mode: str = "at least",
        hits: int = 2,
        guessing: bool = False,
        seed: int | None = None,
    ) -> None:
        start = odds(
            attack,
            3 if defence is None and defense is None else defence,
            lives,
            die=die,
            defense=defense,
        )
        self._lock = RLock()
        self._seed = None if seed is None else checks.whole_number(seed, "the seed", None)
        # Rolls are kept for each set of dice, so a nudged slider loses no class's tally.
        self._benches: dict[tuple[int, int, Die], Bench] = {}
        self._guess: float | None = None
        self._revealed = False
        self._pacer = Pacer(self._publish)
        super().__init__(
            attack=start.attack_dice,
            defence=start.defence_dice,
            lives=start.lives,
            **{face: getattr(start.die, face) for face in FACES},
            mode=checks.one_of(mode, MODES, "mode"),
            hits=count_of(hits, "hits", 0, MAX_DICE),
            guessing=guessing,
            _sprites=dice_sprites(),
        )
        self._publish()
        self.observe(self._question_changed, [*_COUNTS, *FACES, "mode", "guessing"])

    @property
    def defense(self) -> int:
        return int(self.defence)

    @defense.setter
    def defense(self, dice: int) -> None:
        self.defence = dice

    @property
    def die(self) -> Die:
        return Die(self.skull, self.shield, self.blank)

    @die.setter
    def die(self, die: Die) -> None:
        with self.hold_trait_notifications():
            self.skull, self.shield, self.blank = die.skull, die.shield, die.blank

    @property
    def odds(self) -> AttackOdds:
        """The exact odds of the dice as they are set."""
        return odds(self.attack, self.defence, self.lives, die=self.die)

    @property
    def sample(self) -> Sample:
        """The simulated rolls of these dice."""
        if sample := self._bench().simulated(self.odds):
            return sample
        raise ValueError("These dice have not been rolled yet. Press Roll, or call roll(100).")

    @property
    def tally(self) -> Sample:
        """The real rolls recorded for these dice."""
        if tally := self._bench().tallied(self.odds):
            return tally
        raise ValueError(
            "No real roll is recorded for these dice yet. Click or type some in the lab."
        )

    def roll(self, rolls: int = 1) -> None:
        """Simulate the attack this many more times."""
        with self._lock:
            bench = self._bench()
            bench.roll(self.odds, count_of(rolls, "rolls", 1, MAX_ROLLS), self._seed)
            self._pacer.request()

    def record(self, hits: Any) -> None:
        """Add real rolls to the tally: a number of hits, a list of them, or typed text."""
        with self._lock:
            given = from_pandas(hits)
            rolls = self.odds.hits.observe(given if isinstance(given, Iterable) else [given])
            counted = isinstance(given, Mapping)
            self._bench().real += Counter(rolls.counts).elements() if counted else rolls.values
            self._pacer.request()

    def clear(self) -> None:
        """Forget the simulated rolls of these dice. The tally is kept."""
        with self._lock:
            self._bench().clear()
            self._pacer.request()

    @traitlets.validate(*FACES)
    def _keep_a_face(self, proposal: Mapping[str, Any]) -> int:
        faces = {face: getattr(self, face) for face in FACES} | {
            proposal["trait"].name: proposal["value"]
        }
        if not any(faces.values()):
            raise traitlets.TraitError("A die needs at least one face.")
        return int(proposal["value"])

    def _bench(self) -> Bench:
        return self._benches.setdefault((self.attack, self.defence, self.die), Bench())

    def _question_changed(self, change: object) -> None:
        with self._lock:
            self._guess, self._revealed = None, False
            self._pacer.request()

    def _publish(self) -> None:
        with self._lock:
            hidden = self.guessing and not self._revealed
            self._view = bench_view(
                self._bench(), self.odds, self.mode, self.hits, hidden, self._guess
            )

    def _obey(self, command: Mapping[str, Any]) -> dict[str, Any]:
        kind = command.get("type")
        with self._lock:
            try:
                if kind == "roll":
                    self.roll(command.get("rolls", 1))
                elif kind == "record":
                    self.record(command.get("hits"))
                elif kind == "unrecord":
                    del self._bench().real[-1:]
                    self._pacer.request()
                elif kind == "clear":
                    self.clear()
                elif kind == "reveal":
                    self._guess, self._revealed = _read_guess(command.get("guess", "")), True
                    self._pacer.request()
                else:
                    raise ValueError(f"The lab sent an unknown command, {kind!r}.")
            except ValueError as error:
                return {"refusal": str(error)}
            self._pacer.flush()
        return {}

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        self._pacer.flush()
        if self._view["hidden"]:
            return data | {"text/plain": self._view["question"]}, metadata
        return data | {"text/plain": repr(self.odds), "image/svg+xml": self.odds.to_svg()}, metadata

    def __repr__(self) -> str:
        return f"DiceLab(attack={self.attack}, defence={self.defence}, lives={self.lives})"


def _read_guess(typed: object) -> float | None:
    """In per cent."""
    words = checks.text(typed, "a guess").strip()
    if not words:
        return None
    try:
        if "/" in words:
            # Here a comma parts thousands, as in 575/1,728.
            above, below = map(float, words.replace(",", "").split("/"))
            guess = 100 * above / below
        else:
            guess = float(words.removesuffix("%").replace(",", "."))
    except (ValueError, ZeroDivisionError):
        guess = -1
    if not 0 <= guess <= 100:
        raise ValueError(
            f"A guess is a percentage from 0 to 100, or a fraction from 0 to 1, not {typed!r}."
        )
    return guess
