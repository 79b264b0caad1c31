"""Unit cards, to look things up on; and the cards to shuffle, with their backs."""

from collections import Counter
from collections.abc import Iterator
from math import ceil, sqrt
from typing import NamedTuple

from bm_widget.core.units import SIDES, UnitKind
from bm_widget.core.words import title
from bm_widget.reports.markup import Shape, element
from bm_widget.ui.printing.battle import PrintedBattle
from bm_widget.ui.printing.layout import fitted, limit, picture, section
from bm_widget.ui.scene.log_entries import card_face
from bm_widget.ui.scene.shapes import shape

MAX_CARDS = 1000
PER_PAGE = 16  # Four rows of four, as print.css lays them.
TEXT_WIDTH = 38
TOKEN_SPAN = 46

_OGRE_TEXTS = {"move": "Make one move.", "attack": "Make one attack."}


class PlayingCard(NamedTuple):
    side: str
    heading: str
    title: str
    text: str
    sprites: tuple[str, ...]
    back: tuple[str, str]  # Its words and its sprite.
    span: float = TOKEN_SPAN


def unit_cards(battle: PrintedBattle) -> Shape:
    cards = (_unit_card(battle, kind) for kind in battle.kinds)
    return section("Unit cards", shape("div", "cut-out", *cards))


def _unit_card(battle: PrintedBattle, kind: UnitKind) -> Shape:
    figures = {
        "Attack": "tiles" if kind.traits.artillery else kind.combat,
        "Defence": kind.defence,
        "Range": "any" if kind.traits.artillery else kind.range,
        "Lives": kind.lives,
        "Points": kind.points,
    }
    if not battle.context.hooks.take_turn:  # A module that plays the turn sets the moves.
        figures = {"Move": kind.move, **figures}
    token = picture(13, f"token {kind.label}", span=TOKEN_SPAN)
    cells = (element("span", element("b", str(n)), name) for name, n in figures.items())
    return shape(
        "div",
        "unit-card",
        element("h3", token, element("span", title(kind.name))),
        shape("div", "stats", *cells),
        element("p", battle.about(kind)),
    )


def playing_cards(battle: PrintedBattle) -> Counter[PlayingCard]:
    cards = Counter[PlayingCard]()
    for card, copies in [*_battle_cards(battle), *_hand_cards(battle), *_ogre_cards(battle)]:
        cards[card] += copies
    limit(cards.total(), MAX_CARDS, "cards")
    return cards


def _battle_cards(battle: PrintedBattle) -> Iterator[tuple[PlayingCard, int]]:
    for side in SIDES:
        for text, copies in battle.deck.items():
            card = battle.ruleset.card(text)
            if card.side == side:
                kinds = filter(card.applies_to, battle.kinds)
                face = card_face(battle.ruleset, card)
                tokens = tuple(f"token {kind.label}" for kind in kinds)
                words = battle.sides[side], face["title"], face["text"]
                sprites = tokens if card.pictured else ("banner",)
                yield PlayingCard(side, *words, sprites, ("Battle card", "banner")), copies


def _hand_cards(battle: PrintedBattle) -> Iterator[tuple[PlayingCard, int]]:
    for unit in battle.units:
        name, sprites = battle.sides[unit.side], (f"token {unit.figures.label}",)
        words = name, battle.labels[unit.id], "Play it for this one unit."
        card = PlayingCard(unit.side, *words, sprites, (name, f"face down {unit.side}"))
        yield card, battle.cards_per_unit


def _ogre_cards(battle: PrintedBattle) -> Iterator[tuple[PlayingCard, int]]:
    if ogres := [kind for kind in battle.kinds if kind.traits.own_cards]:
        back = "Ogre card", f"figure {ogres[0].name}"
        for name, copies in Counter(battle.ruleset.ogre_cards).items():
            words = "Ogre card", name.title(), _OGRE_TEXTS[name]
            yield PlayingCard("", *words, (f"ogre {name}",), back, span=30), copies


def card_pages(cards: Counter[PlayingCard]) -> list[Shape]:
    """Each page of fronts is followed by its backs, which run from right to left."""
    fronts, backs = {c: _front(c) for c in +cards}, {c: _back(*c.back) for c in +cards}
    pile, pages = [*cards.elements()], []
    for number, start in enumerate(range(0, len(pile), PER_PAGE), 1):
        for face, drawn in (("fronts", fronts), ("backs", backs)):
            heading = f"Cards, sheet {number} of {ceil(len(pile) / PER_PAGE)}: {face}"
            grid = shape("div", f"cards {face}", *map(drawn.__getitem__, pile[start:][:PER_PAGE]))
            pages.append(shape("section", "page", element("h2", heading), grid))
    return pages


def _front(card: PlayingCard) -> Shape:
    columns = ceil(sqrt(len(card.sprites)))
    size = min(24 / ceil(len(card.sprites) / columns), 36 / columns, 20)
    return shape(
        "div",
        f"card side-{card.side or 'none'}",
        shape("div", "band", fitted(card.heading, TEXT_WIDTH - 2, 4.4, 3.2)),
        shape("div", "pictures", *(picture(size, name, span=card.span) for name in card.sprites)),
        element("b", fitted(card.title, TEXT_WIDTH, 12, 4)),
        fitted(card.text, TEXT_WIDTH, 11, 2.9),
    )


def _back(words: str, sprite: str) -> Shape:
    """It has no border, since no printer lines the two sides up exactly."""
    return shape("div", "card", picture(16, sprite, span=TOKEN_SPAN), fitted(words, 32, 10, 4))
