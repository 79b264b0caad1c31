"""Playing with people on other computers: what each board may do, and undoing by consent."""

from bm_widget.core.errors import IllegalActionError
from bm_widget.core.units import SIDES, enemy_of
from bm_widget.core.words import counted
from bm_widget.rules.secrets import has_secrets
from bm_widget.session.match import Match
from bm_widget.session.remote import UndoRequest
from bm_widget.session.seats import HUMAN
from bm_widget.ui.perspective import Perspective
from bm_widget.ui.protocol.guest_scenes import Participants, Present

# A guest may send only the commands that are listed, so a new one is the host's until it is added.
_WATCHING = {"look", "rules", "study"}
_PLAYING = {"act", "retract", "help", "why", "hint", "step", "undo", "resign"}
_PLAYING |= {"ask undo", "allow undo", "refuse undo"}


def is_allowed(command: str, match: Match, perspective: Perspective, is_guest: bool) -> bool:
    if command in _WATCHING:
        return True
    if command in _PLAYING:
        return perspective.own != ()
    if is_guest:  # A review is worked out from both sides' secrets.
        return (
            command == "review" and bool(perspective.own) and not has_secrets(match.engine.context)
        )
    return command != "rewind" or match.remote.invited.isdisjoint(SIDES)


def participants_of(match: Match, side: str | None) -> Participants | None:
    """As the board that plays `side` shows it. None while the game has no links."""
    remote, names = match.remote, match.engine.config.ruleset.sides
    if not remote.invited:
        return None
    present: list[Present] = [
        {"side": each, "names": [name for name, plays in remote.connected if plays == each]}
        for each in (*SIDES, None)
    ]
    for each in present[:-1]:
        if match.seats[str(each["side"])] != HUMAN:
            each["names"].insert(0, "Computer")
        elif each["side"] not in remote.invited:
            each["names"].append("Host")
    if remote.invited.issuperset(SIDES):
        present[-1]["names"].insert(0, "Host")
    participants: Participants = {"present": present, "undo": "", "request": ""}
    if not (side and _has_remote_opponent(match, side)):
        return participants
    if not (request := _current_request(match)):
        return {**participants, "undo": "may ask" if side in match.deciders() else ""}
    other = names[enemy_of(side)]
    if request.side == side and request.refused:
        return {**participants, "undo": "refused", "request": f"{other} did not allow the undo."}
    if request.side == side:
        return {
            **participants,
            "undo": "asked",
            "request": f"You have asked {other} to allow an undo.",
        }
    if request.refused:
        return participants
    since = f", and {counted(request.steps - 1, 'click')} since" if request.steps > 1 else ""
    text = f"{other.does('ask')} to take back {other.its} last click{since}."
    return {
        **participants,
        "undo": "to answer",
        "request": f"{text} Dice and cards seen may come again.",
    }


def ask_undo(match: Match, side: str | None) -> None:
    """Ask to go back to before this side's last click. It can ask once in each position."""
    steps = next((n for n, each in enumerate(match.deciders(), 1) if each == side), 0)
    if not (side and steps and _has_remote_opponent(match, side)):
        raise IllegalActionError("nothing_to_undo", "There is no undo to ask another player for.")
    if _current_request(match):
        raise IllegalActionError("already_asked", "An undo has already been asked for here.")
    match.remote.undo_request = UndoRequest(side, steps, match.revision)
    match.tell_observers()


def answer_undo(match: Match, side: str | None, allowed: bool) -> None:
    request = _current_request(match)
    if not request or request.refused or side != enemy_of(request.side):
        raise IllegalActionError("not_asked", "The other player has not asked for an undo.")
    if allowed:
        match.undo(request.steps)
    else:
        match.remote.undo_request = request._replace(refused=True)
        match.tell_observers()


def _has_remote_opponent(match: Match, side: str) -> bool:
    return match.seats[enemy_of(side)] == HUMAN and not match.remote.invited.isdisjoint(SIDES)


def _current_request(match: Match) -> UndoRequest | None:
    request = match.remote.undo_request
    return request if request and request.revision == match.revision else None
