"""`Hands`: a hand of unit cards for each player, in place of the Battle deck."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from bm_widget.kit import (
    PASS,
    SIDES,
    Action,
    AttackOdds,
    Blow,
    CannonOdds,
    Chance,
    Exact,
    Fight,
    IllegalActionError,
    Module,
    Option,
    Piece,
    Position,
    Printout,
    Procedure,
    Promise,
    Prospect,
    Referee,
    Side,
    Status,
    UnitKind,
    action_on,
    check_options,
    counted,
    enemy_of,
    is_fixture,
)
from bm_widget.modules.hands import dealer, printout
from bm_widget.modules.hands.dealer import (
    Dealer,
    half_rounded_up,
    hand_size,
    piles_of,
    units_named,
    units_of,
)
from bm_widget.modules.hands.state import Notes, Opening, as_pile

COPIES = {1: 3, 2: 1}  # Of each unit's card, by method.
# By method: the gain that a counter-attack must offer before a bot spends a card on it.
CARD_WORTH = {1: 0.3, 2: 0.6}

_COUNTER = Action("counter")
_NO_COUNTER = Option(PASS, label="Pass", reason="No counter-attack is worth it.")

# By verb: the rule and the message that refuse an action which is tried at the wrong time.
_REFUSALS = {
    "play": ("play_cards", "Cards are played only as the turn starts, before any unit moves."),
    "counter": ("counter", "A counter-attack is offered only just after an enemy's attack."),
}


@dataclass(frozen=True)
class Hands(Module):
    """Each unit has its own cards, and the players alternate.

    `method` 1 has three copies of each card and refills the hand every turn; 2 has one, and
    refills it every second turn. With `reshuffle_hand`, that reshuffle takes in the hand too.
    `remove` leaves out the "cannon", the "ogre" or both.
    """

    method: Literal[1, 2] = 1
    reshuffle_hand: bool = False
    remove: tuple[Literal["cannon", "ogre"], ...] = ()

    name = dealer.NAME
    hook_order = -2  # The cards are dealt before anything else can call for them.
    notes_type = Notes
    opening_type = Opening
    opening_units = ("imperial", "chaos", "discards", "aside")
    chance_sources: ClassVar = {"hand": str, "first": Side}
    reads_faces = False

    def __post_init__(self) -> None:
        check_options(self)
        if self.reshuffle_hand and self.method == 1:
            raise ValueError("Hands, reshuffle_hand: It is an option of method=2.")

    def excludes_kind(self, kind: UnitKind) -> bool:
        return kind.unit_class in self.remove

    def scenario_faults(self, view: Position) -> Iterator[str]:
        for side in SIDES:
            opening = view.opening(self)
            names = (*(getattr(opening, side) or ()), *opening.discards.get(side, ()))
            names += opening.aside.get(side, ())
            groups = {
                name: {u for u in units_named(view, name) if u.side == side} for name in names
            }
            for name, units in groups.items():
                # A kind's cards include those that are asked for by hex.
                count = sum(groups[other] <= units for other in names if groups[other])
                if not units:
                    yield f"{side}: {name!r} is neither the hex nor the kind of one of its units."
                elif count > (cards := len(units) * COPIES[self.method]):
                    yield f"{side}: There are not {count} cards for {name!r}, only {cards}."

    def first_notes(self, view: Position) -> Notes:
        return Notes()

    def current_opening(self, view: Position) -> Opening:
        """Cards played in this turn are back in the hand."""
        opening: Opening = view.opening(self)
        if view.setting_up:  # Nothing has been dealt.
            return opening

        def names(cards: tuple[int, ...]) -> tuple[str, ...]:
            return tuple(sorted(map(view.name_of, units_of(view, cards))))

        piles, next_side = (
            {side: piles_of(view, self, side) for side in SIDES},
            view.notes(self).next,
        )
        imperial, chaos = (names(each.hand + each.played) for each in piles.values())
        return Opening(
            enemy_of(next_side) if view.turn else next_side,
            imperial,
            chaos,
            {side: names(each.discards) for side, each in piles.items() if each.discards},
            {side: names(each.aside) for side, each in piles.items() if each.aside},
            {side: each.turns for side, each in piles.items() if each.turns},
        )

    def before_turn(self, play: Referee) -> Procedure[None]:
        if play.notes(self).next:
            return
        opening = play.opening(self)
        for side in SIDES:
            cards = Dealer(play, self, side)
            deck = as_pile([unit.id for unit in play.living(side)] * COPIES[self.method])
            cards.change(draw=deck, turns=opening.turns.get(side, 0))
            cards.put_on("discards", opening.discards.get(side, ()))
            cards.put_on("aside", opening.aside.get(side, ()))
            given = getattr(opening, side)
            yield from cards.fill_to(hand_size(play, side)) if given is None else cards.deal(given)
        first = opening.first or (yield Chance("first", SIDES))
        play.keep(self, play.notes(self)._replace(next=first))

    def take_turn(self, play: Referee) -> Procedure[None]:
        imperial, chaos, next_side = play.notes(self)
        side = next_side or SIDES[0]
        play.keep(self, Notes(imperial, chaos, enemy_of(side)))
        if not (yield from play.begin_turn(side)):
            return
        cards = Dealer(play, self, side)
        count = min(half_rounded_up(hand_size(play, side)), len(cards.hand))
        played = yield from self._play_cards(play, cards, count)
        yield from play.command(side, played, _steps)
        yield from self._draw(play, cards, count)

    def _play_cards(self, play: Referee, cards: Dealer, count: int) -> Procedure[list[Piece]]:
        """Ask the side to play `count` cards, and return their units."""
        side, units = cards.side, units_of(play, dict.fromkeys(cards.piles.hand))
        offers = {unit.id: _card_option(unit, spare=False) for unit in units}
        waiting = {unit.id for unit in units if not unit.hex}
        only = (
            "Units move once all the cards are played. Pick a marked unit, or a card in your hand."
        )
        for left in range(count, 0, -1):
            played = cards.piles.played
            options = (
                _one_for_each_action(offers, waiting - {*played}) if waiting else offers.values()
            )
            wanted = counted(left, "more card" if played else "card")
            question = f"Play {wanted}: click one, or its unit."
            unit = (yield from play.ask(side, question, options, "play_cards", only)).value
            cards.move(unit.id, "hand", "played")
            if unit.id in cards.piles.hand:
                offers[unit.id] = _card_option(unit, spare=True)
            else:
                del offers[unit.id]
            which = "a spare" if unit.id in played else "the"
            text = f"{play.side_name(side).does('play')} {which} card of the {unit}."
            play.tell("play", text, spot=unit.hex, side=side, hex=unit.hex, unit_kind=unit.kind)
        return units_of(play, dict.fromkeys(cards.piles.played))

    def _draw(self, play: Referee, cards: Dealer, played: int) -> Procedure[None]:
        piles = cards.piles
        discards = as_pile(piles.discards + piles.played)
        cards.change(played=(), discards=discards, turns=piles.turns + 1)
        size = hand_size(play, cards.side)
        if self.method == 2 and cards.piles.turns % 2:
            yield from cards.draw(min(played, size - len(cards.piles.hand)), reshuffling=False)
            return
        if self.reshuffle_hand:
            cards.move_all("hand", "draw")
        if self.method == 2:
            cards.reshuffle()
        yield from cards.fill_to(size)

    def after_action(self, play: Referee) -> Procedure[None] | None:
        imperial, chaos, _ = play.notes(self)
        cards = imperial.count_cards() + chaos.count_cards()
        if imperial.aside or chaos.aside or cards != COPIES[self.method] * play.count_living():
            return self._update_piles(play)
        return None

    def _update_piles(self, play: Referee) -> Procedure[None]:
        """For each side that has lost a unit, or has a card waiting for a reserve."""
        for side in SIDES:
            cards = Dealer(play, self, side)
            piles, full_count = cards.piles, COPIES[self.method] * play.count_living(side)
            if piles.aside or piles.count_cards() != full_count:
                yield from cards.update_for_army(reshuffling=self.method == 1)

    def action_refusal(self, view: Position, action: Action) -> IllegalActionError | None:
        refusal = _REFUSALS.get(action.verb)
        return IllegalActionError(*refusal) if refusal else None

    def on_blow(self, play: Referee, blow: Blow) -> Procedure[Blow | None]:
        attacker, unit = blow.attacker, play.unit(blow.defender.id)
        if not (unit and play.may_attack(unit, attacker)):
            return None
        cards, destroyed = Dealer(play, self, unit.side), blow.hits >= blow.defender.lives
        # The side is asked even if it lacks the card, so that the enemy learns nothing of its hand.
        held = unit.id in cards.piles.hand
        options = (
            [self._counter(play, unit, attacker, destroyed), _NO_COUNTER] if held else [_NO_COUNTER]
        )
        result = "destroyed" if destroyed else "attacked"
        offer = "Play the card to strike back?" if held else "You lack the card to strike back."
        question = f"The {unit} {unit.figures.agree('are', 'is')} {result}. {offer}"
        if not (yield from play.ask(unit.side, question, options, "counter")).value:
            return None
        cards.move(unit.id, "hand", "discards")
        plays = play.side_name(unit.side).does("play")
        text = f"{plays} the card of the {unit}, to counter-attack."
        play.tell("counter", text, spot=unit.hex, flash="Counter!", side=unit.side, hex=unit.hex)
        return (yield from play.strike(unit, attacker))

    def _counter(self, play: Referee, unit: Piece, attacker: Piece, destroyed: bool) -> Option:
        cost = 0 if destroyed else CARD_WORTH[self.method]
        return Option(
            _COUNTER,
            True,
            label="Counter-attack",
            hex=attacker.hex,
            card=unit.id,
            gain=lambda bot: bot.attack(unit, attacker) - cost,
            reason="The counter-attack is worth the card.",
            odds=lambda: _without_counter_prospects(play.odds(unit.hex, attacker.hex)),
        )

    def attack_prospects(self, fight: Fight, odds: AttackOdds | CannonOdds) -> Iterator[Prospect]:
        view, hit, kill = fight.view, Exact(0), Exact(0)
        may_counter = isinstance(odds, AttackOdds) and not is_fixture(fight.defender)
        if may_counter and view.may_attack(fight.defender, fight.attacker):
            counter = view.dice_odds(fight.defender, fight.attacker)
            hit, kill = Exact(counter.hits.at_least(1)), counter.kill
        yield Prospect("counter_hit", "A counter would hit", hit)
        yield Prospect("counter_kill", "A counter would destroy", kill)

    def conceal_notes(self, notes: Notes, viewer: str | None) -> Notes:
        imperial, chaos, next_side = notes
        return Notes(
            imperial if viewer == "imperial" else imperial.concealed(),
            chaos if viewer == "chaos" else chaos.concealed(),
            next_side,
        )

    def redraw_notes(self, notes: Notes, choose: Callable[[Sequence[int]], int]) -> Notes:
        return Notes(notes.imperial.redrawn(choose), notes.chaos.redrawn(choose), notes.next)

    def describe_kind(self, kind: UnitKind) -> str:
        longer = f"With card hands it moves up to {2 * kind.move} hexes."
        return longer if kind.traits.mounted else ""

    def hand_of(self, view: Position, side: str) -> list[Piece]:
        return units_of(view, piles_of(view, self, side).hand)

    def printout(self, view: Position) -> Printout:
        rules = printout.table_rules(view, view.opening(self), self.method, self.reshuffle_hand)
        cards = printout.opening_cards(view, view.opening(self))
        return Printout(rules, cards_per_unit=COPIES[self.method], set_up=cards)

    def status_lines(self, view: Position) -> Iterator[Status]:
        held, details = [], []
        for side in SIDES:
            piles, size = piles_of(view, self, side), hand_size(view, side)
            name = view.side_name(side)
            held.append(f"{name} {len(piles.hand) + piles.unseen}")
            details.append(
                f"{name.does('play')} {half_rounded_up(size)} a turn from a hand of {size}, and "
                f"{name.agree('have', 'has')} {len(piles.draw) - piles.unseen} to draw and "
                f"{len(piles.discards)} discarded."
            )
        yield Status(f"Cards in hand: {', '.join(held)}", " ".join(details))


def _steps(unit: Piece) -> int:
    return unit.figures.move * (2 if unit.figures.traits.mounted else 1)


def _one_for_each_action(offers: Mapping[int, Option], preferred: set[int]) -> Iterable[Option]:
    """One option for each action.

    Off the board, units of one kind share an action. It goes to a `preferred` unit, whose card has
    not been played yet, so that it is not wasted on a spare copy.
    """
    order = sorted(offers, key=preferred.__contains__)
    return {offers[card].action: offers[card] for card in order}.values()


def _card_option(unit: Piece, spare: bool) -> Option:
    action = action_on("play", unit)
    if spare:  # It has no hex, since a second click on a unit must not waste a card.
        return Option(action, unit, card=unit.id, gain=-1.0, reason="It must play a card.")
    reason = "No other card in the hand would gain more."
    return Option(action, unit, "", unit.hex, unit.id, Promise(unit, _steps(unit)), reason)


def _without_counter_prospects(odds: AttackOdds | CannonOdds) -> AttackOdds | CannonOdds:
    kept = tuple(each for each in odds.prospects if not each.key.startswith("counter"))
    return replace(odds, prospects=kept)
