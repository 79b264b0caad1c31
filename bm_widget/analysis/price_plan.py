"""The games that price a kind of unit: one battle in three versions, with the same cards."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property, partial

from bm_widget.analysis.margin import margin_of
from bm_widget.analysis.study_plan import StudyPlan
from bm_widget.authoring import edits
from bm_widget.core.ruleset import Ruleset, rules_of
from bm_widget.core.scenario import ScenarioData, Unit
from bm_widget.core.units import Piece, UnitKind
from bm_widget.core.words import listing
from bm_widget.engine.history import Snapshot
from bm_widget.engine.rng import number_at

VERSIONS = 3


@dataclass(frozen=True)
class PricePlan(StudyPlan):
    """Games 0, 1 and 2 are the first round: one game of each version, with one seed."""

    versions: tuple[ScenarioData, ...]  # With no unit, `like` and `kind` in the same places.
    kind: str
    like: str
    side: str
    places: int
    borrows_cards: bool

    def seed_of(self, number: int) -> int:
        return super().seed_of(number // VERSIONS)

    @cached_property
    def openings(self) -> list[Snapshot]:
        return [self.opening_of(version, None) for version in self.versions]

    def snapshot_of(self, number: int) -> Snapshot:
        """A seed alone would draw different cards as soon as one version had an extra turn."""
        seed = self.seed_of(number)
        opening = self.openings[number % VERSIONS]._replace(seed=seed)
        if opening.config.hooks.take_turn:  # A module has replaced the Battle deck.
            return opening
        deck = Counter(opening.opening.deck)
        copies = [(card, n) for card, count in deck.items() for n in range(count)]
        copies.sort(key=lambda copy: number_at(f"card order {seed} {copy}"))
        return opening._replace(forced={"card": tuple(card for card, _ in copies)})


def plan_price(plan: StudyPlan, kind_name: object, like_name: object) -> PricePlan:
    """`plan` is that of a study of the scenario as it stands."""
    config, units = plan.opening.config, plan.opening.opening.living()
    kind = config.ruleset.kind(kind_name)
    if like_name is None:
        like = _most_like(kind, [unit for unit in units if unit.side == kind.side])
    else:
        like = config.ruleset.kind(like_name, kind.side)
    if like not in (unit.figures for unit in units):  # Then the other side may field both.
        like = next((unit.figures for unit in units if unit.kind == like.name), like)
    side = like.side
    friends = [unit for unit in units if unit.side == side]
    places = _count_places(like, kind, friends)

    # Bots choose their targets by points, so a guess at the price must not affect the answer.
    stats: dict[str, object] = {}
    if not (kind.points and any(unit.kind == kind.name for unit in units)):
        stats["points"] = like.points
    if borrows_cards := _needs_cards(kind, like, config.ruleset.base):
        stats["acts_with"] = like.acts_with or like.name
    rules = rules_of(config.ruleset).replace(units={kind.name: stats})
    scenario = edits.replace_parts(config.scenario, rules=rules)
    versions = (
        edits.remove_units(scenario, like.name, side),
        *(
            edits.swap_units(scenario, like.name, Unit(k.name, side=side), side)
            for k in (like, kind)
        ),
    )
    measured = replace(plan, metrics={"margin": partial(margin_of, side, kind.name)})
    paired = PricePlan(
        **measured.arguments(),
        versions=tuple(map(plan.factories.scenario, versions)),
        kind=kind.name,
        like=like.name,
        side=side,
        places=places,
        borrows_cards=borrows_cards,
    )
    try:
        fielded = paired.openings[-1].opening.living()
    except ValueError as error:
        error.add_note(f"To price the {kind.name}, they take the places of the {like.name}.")
        raise
    if not any(unit.kind == kind.name for unit in fielded):
        raise ValueError(f"A module keeps the {kind.name} out of this battle, so it has no price.")
    return paired


def _most_like(kind: UnitKind, friends: list[Piece]) -> UnitKind:
    """Another kind that is fielded and has a price. Several units give less noise than one."""
    counts = Counter(unit.figures for unit in friends if unit.figures.points)
    return min(
        counts,
        default=kind,
        key=lambda other: (
            other.name == kind.name,
            other.unit_class != kind.unit_class,
            counts[other] == 1,
            other.missile != kind.missile,
            abs(other.combat - kind.combat),
        ),
    )


def _count_places(like: UnitKind, kind: UnitKind, friends: list[Piece]) -> int:
    counts = Counter(unit.kind for unit in friends)
    if not counts:
        raise ValueError(
            f"The side of the {kind.name} buys its army in this scenario, and might not buy them. "
            "Use a scenario that gives it units or an army."
        )
    if like.name not in counts:
        raise ValueError(
            f"This scenario has no {like.name}, whose places the {kind.name} could take. "
            f"Give like= a kind that it has, such as {listing(counts, 'or')}."
        )
    if not like.points:
        raise ValueError(
            f"The {like.name} cost no points, so they cannot set the scale of a price."
        )
    if len(counts) == 1:
        raise ValueError(
            f"A price needs games without the {like.name}, and their side has no other unit."
        )
    return counts[like.name]


def _needs_cards(kind: UnitKind, like: UnitKind, ruleset: Ruleset) -> bool:
    """Whether it has only whole-army cards, and could share those of `like`."""
    cards = [card for card in map(ruleset.card, ruleset.deck) if card.pictured]
    own_side = {name for card in cards if card.side == kind.side for name in card.commands}
    return like.name in own_side and not any(kind.name in card.commands for card in cards)
