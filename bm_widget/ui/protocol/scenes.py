"""What the kernel sends to a board: its sheet and its scenes.

The browser knows these shapes and no rule of the game. Each is plain JSON.
"""

from typing import Literal, NotRequired, TypedDict

from bm_widget.reports.markup import Shape

# The sheet: what stays the same throughout a battle


class Note(TypedDict):
    """What the board says about a hex or a piece when it is pointed at."""

    title: str
    text: str


class SideLabel(TypedDict):
    name: str
    plural: bool


class Sheet(TypedDict):
    name: str
    sides: dict[str, SideLabel]
    briefing: str
    maxPoints: int | None
    width: float
    height: float
    hexes: dict[str, tuple[float, float, str]]  # The centre's x and y, and a key to `notes`.
    overlays: list[tuple[str, str]]  # Each overlay's key and name.
    landscape: Shape
    names: Shape  # The label of each hex.
    sprites: dict[str, Shape]
    notes: dict[str, Note]


class MenuEntry(TypedDict):
    """A battle that the New dialog offers."""

    key: str
    name: str
    briefing: str
    modules: list[str]  # Those that it always has.
    current: bool
    canBuy: bool


class ModuleSwitch(TypedDict):
    key: str
    name: str
    on: bool


class BoardSheet(Sheet):
    """A live board's sheet also has the choices for a new game."""

    menu: list[MenuEntry]
    modules: list[ModuleSwitch]


# The picture and the log


class ScenePiece(TypedDict):
    """Anything that stands on a hex: terrain, a unit or a marker."""

    id: str
    hex: str
    layer: float
    sprites: list[str]
    note: NotRequired[str]  # A key to the sheet's notes.
    status: NotRequired[str]
    label: NotRequired[str]
    on: NotRequired[str]  # The id of a piece that carries this one.


class CardFace(TypedDict):
    turn: int
    side: str
    title: str
    text: str
    sprites: list[str]
    outOfTurn: NotRequired[bool]  # Whether the other side is deciding.


class Draws(TypedDict):
    """The row of cannon tiles or Ogre cards that are being turned over."""

    title: str
    turned: list[str]  # Sprites, like `back`.
    back: str
    places: int


class Change(TypedDict, total=False):
    """How an entry of the log changes the picture."""

    side: str  # Who acted, where that need not be the side of the card.
    add: list[ScenePiece]  # Each replaces any piece with the same id.
    remove: list[str]
    loses: str  # The side that loses a unit.
    card: CardFace
    draws: Draws | None
    walk: list[str]  # A piece's id, and then the hexes of its path.
    attack: tuple[str, str]  # From one hex to another.
    dice: tuple[list[str], list[str]]  # The attacker's faces, and the defender's.
    hitting: list[str]  # The attacker's faces that count as hits.
    blocking: list[str]  # The defender's faces that block one.
    rerolled: list[str]  # What the attacker's last dice showed before they were rolled again.
    markers: list[ScenePiece]  # All of the modules' markers, as this entry begins.
    result: str
    flash: tuple[str, str]  # A hex, and a text to show briefly over it.


class Entry(Change):
    """One line of the log."""

    id: int
    text: str  # Empty if the board leaves the line out.
    duration: int  # How long a board shows it at normal speed, in milliseconds.


class Frame(TypedDict):
    """The part of a scene that the log's entries change."""

    pieces: list[ScenePiece]
    card: CardFace | None
    draws: Draws | None
    armies: dict[str, int]
    log: list[Entry]


# A player's choices


# An action that is taken by a click on the map. If `from` is empty, it needs no unit selected.
Offer = TypedDict(
    "Offer",
    {"action": str, "from": str, "to": str, "odds": NotRequired[int], "title": NotRequired[str]},
)


class ActionButton(TypedDict):
    action: str
    label: str
    final: bool  # Whether it ends the decision.
    odds: NotRequired[int]  # An index into the scene's odds.
    oddsOf: NotRequired[str]  # What the odds are of, where the label would mislead.
    aside: NotRequired[bool]  # Whether it belongs to another question, and so is never the default.


class OddsCard(TypedDict):
    badge: str
    summary: str
    modifiers: list[str]
    bars: list[tuple[str, float]]  # The chance of each number of hits, as text and as a number.
    lethal: int  # The fewest hits that destroy the target.
    facts: list[tuple[str, str, str]]  # An event, its percentage, and its exact fraction.


class HandCard(TypedDict):
    side: str
    sprite: str
    title: str
    hex: str
    action: str


class Placement(TypedDict):
    """One way to place a piece. The clicked hex completes the action."""

    action: str
    sprites: list[str]
    area: int  # An index into the tray's areas.


class TrayItem(TypedDict):
    label: str
    note: str
    count: int
    placements: list[Placement]
    aimed: bool  # Whether it has a placement for each side of a hex, which the pointer chooses.


class LaidPiece(TypedDict):
    """Where a click takes a piece of terrain back."""

    action: str
    hex: str
    side: NotRequired[int]  # For a hedge, the side of the hex, clockwise from the east.


class SetupTray(TypedDict):
    """The terrain or units that are still to be placed."""

    items: list[TrayItem]
    areas: list[list[str]]
    laid: NotRequired[list[LaidPiece]]


class ShopUnit(TypedDict):
    label: str
    about: str
    sprites: list[str]
    price: int
    count: int
    action: str
    affordable: bool


class Shop(TypedDict):
    title: str
    spent: int
    maximum: int
    summary: str
    units: list[ShopUnit]


class Choices(TypedDict):
    """What the player may click: `offers` on the map, and the rest in the panel."""

    offers: list[Offer]
    buttons: list[ActionButton]
    odds: list[OddsCard]
    setupTray: SetupTray | None
    shop: Shop | None
    autoSetupLabel: str  # Of the button that lets the computer do this step of setting up.


# The scene: a battle at one moment


class Prompt(TypedDict):
    side: str | None
    heading: str
    text: str


class Overlay(TypedDict):
    legend: str
    marks: list[tuple[str, str, float]]  # A hex, and its chance as text and as a number.


class Picture(Frame, Choices):
    """What one viewer sees of a position."""

    turn: int
    deck: str
    goal: str
    prompt: Prompt
    over: bool
    ready: list[str]  # The hexes of the units that may act.
    hand: list[HandCard]
    status: list[tuple[str, str]]  # Each module's line, and its detail.
    zones: dict[str, list[str]]
    waiting: dict[str, int]  # How many units of each side are off the board.
    overlay: Overlay | None
    curtain: str | None  # The side that the screen must be passed to.
    fault: str  # Why some part could not be drawn.


class CampaignBattle(TypedDict):
    name: str
    worth: str
    winner: str | None
    result: str
    current: bool


class Campaign(TypedDict):
    heading: str
    over: bool
    winner: str | None
    points: dict[str, int]
    battles: list[CampaignBattle]
    elitesTitle: str
    elites: dict[str, str]
    next: str  # The name of the next battle, once this one is over.


class GuideButton(TypedDict):
    key: str
    label: str
    primary: bool


class GuideStep(TypedDict):
    title: str
    done: bool


class GuidePanel(TypedDict):
    """The guidance above the map, in a tutorial or a puzzle. An empty text is left out."""

    label: str  # Such as "Step 2 of 9".
    title: str
    text: str
    task: str  # What to do now.
    verdict: str  # On what has just been done.
    tone: Literal["", "right", "wrong"]
    buttons: list[GuideButton]
    steps: list[GuideStep]
    current: int  # An index into `steps`.
    hexes: list[str]  # To outline on the map.


class Controls(TypedDict):
    """Who plays, and which controls this board offers."""

    revision: int  # Counts the changes to the game.
    epoch: int  # Counts those after which the log does not simply go on, such as an undo.
    side: str | None  # The only side that this board plays.
    seats: dict[str, str]
    players: list[str]  # Those who may be given a seat.
    changeableSeats: list[str]
    forbidden: list[str]  # The commands that this board may not send.
    canUndo: bool
    selected: str | None  # The unit that has just moved, if it has more to do.
    campaign: Campaign | None
    guide: GuidePanel | None
    # A notebook may be saved with its widgets' traits. So a scene that shows a secret is sent as a
    # message, and the trait holds the public picture. Both then have this number, else 0.
    serial: int


class Scene(Picture, Controls):
    # After "Play on from here", the start of that turn, from which the log is played.
    opening: "Scene | None"


class SecretScene(TypedDict):
    secret: Scene
