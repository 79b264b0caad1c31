"""Which of several studies is the best balanced, and whether it is fair."""

from collections.abc import Iterable, Mapping
from typing import Any

from bm_widget.analysis.study import Study
from bm_widget.core.units import SIDES
from bm_widget.core.words import counted, listing
from bm_widget.probability.inference import interval


def fairest(studies: Mapping[Any, Study]) -> list[Any]:
    """Those in which the leading side's share could be least, at the top of its interval.

    So a few level games do not beat many that are nearly level, and draws are no sign of balance.
    """
    tops = {name: top for name, (_, top) in _leaders_shares(studies).items()}
    least = min(tops.values(), default=None)
    return [name for name, top in tops.items() if top == least]


def verdict(studies: Mapping[Any, Study], noun: str) -> str:
    """`noun` is what a study's name stands for, such as "value"."""
    shares, best = _leaders_shares(studies), fairest(studies)
    if not best:
        return f"No game had a winner, so no {noun} can be called fair."
    fair = [name for name, (low, _) in shares.items() if low <= 0.5]
    scores = listing(f"{name} ({_score(studies[name])})" for name in best)
    subject = f"{noun} is" if len(best) == 1 else f"{noun}s, equally, are"
    sentences = [f"The best balanced {subject} {scores}."]
    if not fair:
        sentences.insert(0, f"No {noun} was fair: one side's lead is beyond chance.")
    else:
        if unfair := [name for name in best if name not in fair]:
            sentences.append(f"Even so, the lead at {_names(unfair)} is beyond chance.")
        sentences.append(f"These games cannot tell {_names(fair, 'or')} from an even fight.")
    if undecided := [name for name in studies if name not in shares]:
        sentences.append(f"With {_names(undecided, 'or')}, no game had a winner.")
    return " ".join(sentences)


def _leaders_shares(studies: Mapping[Any, Study]) -> dict[Any, tuple[float, float]]:
    """The 95% interval of the leading side's share of the games with a winner, if any had one."""
    wins = {name: [study.wins[side] for side in SIDES] for name, study in studies.items()}
    return {name: interval(max(won), sum(won), 0.95) for name, won in wins.items() if any(won)}


def _score(study: Study) -> str:
    imperial, chaos = (study.wins[side] for side in SIDES)
    score = f"Imperial won {imperial:,} and Chaos {chaos:,}"
    undecided = study.n - imperial - chaos
    return f"{score}; {counted(undecided, 'game')} had no winner" if undecided else score


def _names(names: Iterable[Any], conjunction: str = "and") -> str:
    return listing(map(str, names), conjunction)
