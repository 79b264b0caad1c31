"""Reading ordinary six-sided dice as the game's die."""

from collections.abc import Iterator, Mapping

from bm_widget.core.words import counted


def how_to_roll(faces: Mapping[str, int]) -> str:
    dice = _dice_needed(faces)
    if dice == 1:
        return "Use ordinary six-sided dice, and read each one like this."
    return (
        f"For each die, roll {counted(dice, 'ordinary die', 'ordinary dice')} one after another, "
        f"and read them as the digits of one number, from {'1' * dice} to {'6' * dice}."
    )


def readings(faces: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """Each face with the rolls that stand for it. Rolls that are left over have the face ""."""
    dice, first = _dice_needed(faces), 0
    share, spare = divmod(6**dice, sum(faces.values()))
    for face, rolls in [*((face, number * share) for face, number in faces.items()), ("", spare)]:
        if rolls:
            ends = dict.fromkeys(_digits(roll, dice) for roll in (first, first + rolls - 1))
            yield face, " to ".join(ends)
        first += rolls


def _dice_needed(faces: Mapping[str, int]) -> int:
    dice = 1
    while 6**dice < sum(faces.values()):
        dice += 1
    return dice


def _digits(roll: int, dice: int) -> str:
    return "".join(str(roll // 6**place % 6 + 1) for place in reversed(range(dice)))
