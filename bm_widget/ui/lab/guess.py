"""Reading a pupil's guess at a chance."""


def read_guess(typed: str) -> float | None:
    """In per cent. A bare number below 1 is a chance, and one above 1 is a percentage."""
    words = typed.strip()
    if not words:
        return None
    try:
        if "/" in words:
            # Here a comma separates thousands, as in 575/1,728.
            above, below = map(float, words.replace(",", "").split("/"))
            guess = 100 * above / below
        else:
            guess = float(words.removesuffix("%").replace(",", "."))
    except (ValueError, ZeroDivisionError):
        guess = -1
    if not 0 <= guess <= 100:
        raise ValueError(
            "A guess is a percentage from 0 to 100, or a decimal or fraction from 0 to 1, "
            f"not {typed!r}."
        )
    if "/" in words or "%" in words or guess > 1:
        return guess
    if guess == 1:
        raise ValueError(f"A guess of {words} could mean 1% or 100%. Type the one that you mean.")
    return 100 * guess
