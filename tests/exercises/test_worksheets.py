import re

import pytest

import bm_widget as bm
from bm_widget.exercises.topics import TOPICS


def questions(sheets):
    return [tuple(exercise.question for exercise in sheet) for sheet in sheets]


def test_each_pupil_gets_a_different_sheet_of_the_same_kinds():
    sheets = bm.worksheets(30, n=9, seed=1)
    assert len(set(questions(sheets))) == 30
    for column in zip(*sheets, strict=True):
        assert all(exercise.answer not in (0, 1) for exercise in column)
        assert len({exercise.answer for exercise in column}) >= 25
        endings = {re.sub(r"\d+|s\b", "", each.question).split(". ")[-1][:20] for each in column}
        assert len(endings) == 1
    assert sum(map(len, TOPICS.values())) >= 12


def test_a_seed_repeats_them_and_a_late_pupil_changes_no_other_sheet():
    first = bm.worksheets(["Ann", "Ben"], topics=["attack", "deck"])
    again = bm.worksheets(3, topics=["attack", "deck"], seed=first.seed)
    assert questions(again)[:2] == questions(first)
    assert questions(bm.worksheets(2, topics=["attack", "deck"], seed=-1)) != questions(first)


def test_a_sheet_has_no_answers_and_the_key_has_them_all():
    sheets = bm.worksheets(["Zoë <b>", "Li"], n=7, topics="dice", seed=2, title="Week 3")
    text, key = repr(sheets), repr(sheets.key())
    assert text.count("Week 3") == 2
    assert "Name: Zoë <b>" in text
    assert "<b><" not in sheets.to_html().replace("<b style", "")
    assert key.startswith("Week 3: answer key")
    for exercise in (*sheets[0], *sheets[1]):
        assert f"{exercise.answer} = " in key
        assert str(exercise.answer) not in text


def test_a_teachers_own_kind():
    def coins(random):
        tosses = random.randint(2, 9)
        return bm.Exercise(f"What is the chance of {tosses} heads in a row?", 0.5**tosses)

    for sheet in bm.worksheets(8, n=2, topics=[coins, "deck"], seed=0):
        assert sheet[0].answer * 2 ** int(sheet[0].question.split()[5]) == 1
    with pytest.raises(ValueError, match="only 8 different sheets"):
        bm.worksheets(9, n=1, topics=coins, seed=0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"pupils": 0}, "number of pupils"),
        ({"pupils": "Ann"}, "as a list"),
        ({"pupils": 2, "n": 51}, "number of questions"),
        ({"pupils": 2, "topics": ["canon"]}, "Did you mean 'cannon'"),
        ({"pupils": 2, "topics": lambda random: 3}, "must return a bm.Exercise"),
        ({"pupils": 2, "topics": lambda random: bm.Exercise("Sure?", 1)}, "0 or 1"),
    ],
)
def test_a_faulty_request_is_refused(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        bm.worksheets(**arguments)
