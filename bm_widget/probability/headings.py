"""What the words in a table of rolls say: what a column holds, and which rows are totals.

The words are English, German, French, Spanish, Italian, Dutch and Portuguese, without accents.
"""

import re
import unicodedata
from enum import Enum, auto


class Role(Enum):
    PUPIL = auto()
    OUTCOME = auto()
    COUNT = auto()
    ROLL = auto()  # "Roll" may head the outcomes, or the numbers 1, 2, 3 beside them.
    OTHER = auto()  # Neither rolls nor names: a date, say, or a mean.
    UNKNOWN = auto()


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_PUPIL = _set(
    "name pupil student player learner child who surname forename vorname nachname schuler "
    "schulerin nom prenom eleve nombre alumno alumna nome alunno aluno naam leerling"
)
_OUTCOME = _set(
    "outcome outcomes hit hits result results score value face treffer ergebnis augenzahl "
    "resultat touches resultado aciertos impactos risultato colpi uitkomst treffers acertos"
)
_COUNT = _set(
    "count counts frequency frequencies freq tally times observed occurrences pupils students "
    "anzahl haufigkeit effectif effectifs frequence frecuencia frequenza aantal frequentie "
    "frequencia"
)
_ROLL = _set(
    "roll throw trial try attempt round turn toss spin attack wurf versuch runde lancer essai "
    "tirada lanzamiento lancio worp lancamento"
)
_ORDINAL = _set("st nd rd th first second third fourth fifth sixth seventh eighth ninth tenth")
_TOTAL = _set("total totals subtotal summe gesamt insgesamt totale totaux totaal")
_SUMMARY = _TOTAL | _set(
    "sum mean average avg median mittelwert durchschnitt somme moyenne suma promedio media "
    "somma som gemiddelde soma"
)
_CALCULATED = _SUMMARY | _set("expected relative cumulative percent percentage probability chance")
_DETAIL = _set(
    "timestamp time date email id class group team table age year notes remarks comment comments "
    "zeitstempel datum klasse gruppe horodateur classe groupe fecha clase grupo"
)


def words_of(text: str) -> list[str]:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.findall(r"[^\W\d_]+", plain)


def stem_of(heading: str) -> tuple[str, ...]:
    """What "Roll 1", "2nd roll" and "Third roll" have in common."""
    return tuple(word for word in words_of(heading) if word not in _ORDINAL)


def names_the_outcome(heading: str, name: str) -> bool:
    """Whether the heading is about what a distribution counts: "Hits" for "hits after shields"."""
    own = set(words_of(name)[:1])
    return bool((own | _TOTAL if own == {"sum"} else own).intersection(words_of(heading)))


def numbers_a_roll(heading: str) -> bool:
    """Whether it is like "Roll 2" or "Second"."""
    words = set(words_of(heading))
    return bool(words & _ORDINAL or (words & _ROLL and re.search(r"\d", heading)))


def role_of(heading: str, name: str) -> Role:
    """`name` is the distribution's."""
    words = set(words_of(heading))
    is_own = names_the_outcome(heading, name)
    if "%" in heading or any(not names_the_outcome(word, name) for word in words & _CALCULATED):
        return Role.OTHER
    if is_own or words & _OUTCOME or numbers_a_roll(heading):
        return Role.UNKNOWN if words & _COUNT else Role.OUTCOME  # "Hit count" may be either.
    roles = {Role.COUNT: _COUNT, Role.PUPIL: _PUPIL, Role.ROLL: _ROLL, Role.OTHER: _DETAIL}
    return next((role for role, known in roles.items() if words & known), Role.UNKNOWN)


def labels_a_total(cell: str) -> bool:
    """Whether it is like "Class total" or "Mean". A longer name with "Sum" in it is a pupil's."""
    words = set(words_of(cell)) - {"class", "of", "the", "all"}
    return bool(words & _TOTAL or (words & _SUMMARY and words <= _SUMMARY | _OUTCOME))
