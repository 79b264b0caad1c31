"""What `Exercise.check` takes, and what it says."""

import pickle
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bm_widget as bm


def check(answer, typed):
    return bm.Exercise("How many hits, or what chance?", answer).check(typed)


KILL = Fraction(125, 1728)
RIGHT = {
    KILL: [
        *("125/1728", " 125 / 1728 ", "250/3456", "125/1,728", "125/1 728", "125 ÷ 1728"),
        *("125 in 1728", "125 out of 1728", "125\N{FRACTION SLASH}1728", "0.072", "0,0723", ".072"),
        *("7.2%", "7.2 %", "7,23\xa0%", "7.2 per cent", "7.2 PERCENT.", "≈ 0.072", "=0.072"),
        *("P(kill) = 0.072", "p=7.2%", "about 7.2%", "0.072 338", "7.2e-2", "0.07234…", "0, 072"),
        *("\uff17\uff0e\uff12\uff05", "\u0667\u066b\u0662\u066a", "\u200b0.072\n"),
        *(125 / 1728, str(125 / 1728), 0.072, KILL, Decimal("0.072"), 1 - 1603 / 1728),
    ],
    Fraction(1, 2): ["0.5", "50%", "½", "1 in 2", "0.50", 0.5],
    Fraction(1, 3): ["33 1/3 %", "33⅓%", "0.33", "33%", "0.333...", 1 / 3],
    Fraction(3, 2): ["1 1/2", "1½", "1 ½", "1 and 1/2", "3/2", "1,5", "1.5 hits", "+1.5"],
    Fraction(-5, 4): ["−1.25", "- 5/4", "-1 1/4", "\N{EN DASH}1¼", "-1.3"],
    Fraction(1, 8): ["0.13", "13%", "12.5%"],
    Fraction(10409, 32509): ["10 409/32 509", "10,409/32,509"],
    1296: ["1296", "1,296", "1.296", "1 296", "1'296", 1296, 1296.0],
    0: ["0", "0%", "0/6", 0, 0.0],
    1 - 0.7: ["3/10", "0.3"],
    2**0.5: ["1.4", "1.414", 2**0.5],
    "1/6": ["1 in 6", "0.17"],
}


@pytest.mark.parametrize(("answer", "spellings"), RIGHT.items())
def test_a_right_answer_as_pupils_type_it(answer, spellings):
    assert [typed for typed in spellings if not check(answer, typed)] == []


@pytest.mark.parametrize(
    ("answer", "typed", "reason"),
    [
        (KILL, "0.07", "two significant figures"),
        (KILL, "7%", "two significant figures"),
        (KILL, 0.1, "two significant figures"),
        (KILL, "0.073", "rounding"),
        (KILL, "0.0720", "Round only at the end"),
        (KILL, "1/14", "A fraction must be exact"),
        (KILL, "1/8", "too high"),
        (KILL, "0.01", "too low"),
        (KILL, "-0.072", "from 0 to 1"),
        (KILL, "1728/125", "from 0 to 1"),
        (Fraction(1, 8), "0.12", "A half rounds up"),
        (Fraction(1, 1000), "0.00", "two significant figures"),
        (Fraction(11, 2), "1½", "too low"),
        (22, "2²", "calculation"),
        (KILL, "1 - 1603/1728", "calculation"),
        (KILL, "(5/12)^3", "calculation"),
        (KILL, "1:13", "odds or a fraction"),
        (KILL, "1/0", "0 on the bottom"),
        (KILL, "", "no answer yet"),
        (KILL, None, "no answer yet"),
        (KILL, "lots", "cannot be read"),
        (KILL, "0.072 or 0.5", "cannot be read"),
        (KILL, "0.072 0.5", "cannot be read"),
        (2, "2 thirds", "cannot be read"),
        (KILL, "bm.odds(3, 3).kill", "cannot be read"),
        (KILL, "1e999999999", "cannot be read"),
        (KILL, float("nan"), "cannot be read"),
        (1, True, "not bool"),
        (KILL, [KILL], "not list"),
        pytest.param(KILL, "9" * 10**7, "longer than 1,000", id="long text"),
        pytest.param(KILL, 10**5000, "more than 1,000 digits", id="long number"),
    ],
)
def test_a_wrong_answer_is_told_why_and_not_told_the_answer(answer, typed, reason):
    verdict = check(answer, typed)
    assert (bool(verdict), verdict.slip) == (False, None)
    assert reason in verdict.reason
    assert "1728" not in verdict.reason


@given(st.fractions(-30, 30, max_denominator=5000), st.integers(0, 9), st.booleans())
def test_a_decimal_is_right_when_it_is_the_answer_rounded(answer, places, as_percentage):
    scale, step = 100 if as_percentage else 1, Decimal(10) ** -places
    with localcontext(prec=60):
        rounded = (Decimal(answer.numerator * scale) / answer.denominator).quantize(
            step, ROUND_HALF_UP
        )
    for typed in (rounded - step, rounded, rounded + step):
        has_enough = len(typed.as_tuple().digits) >= 2 or Fraction(typed) == answer * scale
        verdict = check(answer, f"{typed:f}" + "%" * as_percentage)
        assert verdict.right == (typed == rounded and has_enough)


@given(st.text("0123456789 .,/%-e½²in=(", max_size=12) | st.text(max_size=12))
def test_any_text_gets_a_verdict(typed):
    assert check(KILL, typed).reason


@pytest.mark.parametrize(
    ("typed", "slip"),
    [
        ("1603/1728", "complement"),
        ("93%", "complement"),
        ("7.2", "percentage"),
        ("0.072%", "percentage"),
    ],
)
def test_slips_that_any_chance_has(typed, slip):
    verdict = check(KILL, typed)
    assert (verdict.right, verdict.slip) == (False, slip)
    assert {"complement": "complement", "percentage": "decimal"}[slip] in verdict.reason


def test_a_teachers_own_slips_and_working():
    slips = {"There are 36 pairs, not 11 totals.": 1 / 11, "replacement": "1/4", "Same": 1 / 6}
    exercise = bm.Exercise("A total of 7?", "1/6", ["Six of the pairs.", bm.Deck()], slips)
    assert exercise.check("1 in 11").reason == "There are 36 pairs, not 11 totals."
    assert "not put back" in exercise.check("25%").reason
    assert exercise.check("1/6")
    working, blank = repr(exercise.explain()), repr(exercise.explain(answers=False))
    for part in ("Six of the pairs.", "7/59", "Answer: 1/6 (16.7%)"):
        assert part in working
        assert part not in blank


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("", 1), "needs a question"),
        ((0.5, "Why?"), "Expected text for the question"),
        (("Why?", "lots"), "one number for the answer.*'lots'"),
        (("Why?", bm.odds(3, 3)), "one number for the answer.*AttackOdds"),
        (("Why?", float("inf")), "one number for the answer"),
        (("Why?", 1, 7), "working= takes"),
        (("Why?", 1, None, {0.5: "No."}), "what to tell the pupil"),
    ],
)
def test_a_faulty_exercise_is_refused(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        bm.Exercise(*arguments)


def replies(widget, *messages):
    sent = []
    widget.send = sent.append
    for message in messages:
        widget._receive(message, [])
    return sent


def test_nothing_that_a_notebook_saves_holds_the_answer():
    exercise = bm.Exercise("A <b>kill</b>?", KILL, "Cube 5/12.")
    check, working = {"type": "check", "typed": "125/1728"}, {"type": "working"}
    marked, shown = replies(exercise.widget, check, working)
    assert marked["marked"]["right"]
    assert "5/12" in str(shown["page"])
    data, _ = exercise._repr_mimebundle_()
    assert "A &lt;b&gt;kill" in data["text/html"]
    saved = f"{data} {exercise.widget.get_state()} {exercise!r}"
    assert not any(secret in saved for secret in ("/1728", "7.2%", "5/12"))
    assert pickle.loads(pickle.dumps(exercise)).check("7.2%")


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_later_kernel_recalls_the_answer_unless_strangers_share_it(is_shared, monkeypatch):
    for module in ("exercises.widget", "storage.folders"):
        monkeypatch.setattr(f"bm_widget.{module}.is_shared_page", lambda: is_shared)
    first = bm.Exercise("A kill?", KILL).widget
    replies(first, {"type": "check", "typed": "0.07"})
    for widget in (first, bm.Exercise("A kill?", KILL).widget):
        (reply,) = replies(widget, {"type": "recall"})
        assert reply.get("marked", {}).get("typed") == (None if is_shared else "0.07")
    assert "marked" not in replies(bm.Exercise("A kill?", 0.5).widget, {"type": "recall"})[0]


@pytest.mark.parametrize(
    ("answer", "typed", "slip"),
    [
        # Exactly two of three dice is 3/8, and more than two is 1/8.
        (lambda: bm.odds(3, 0).skulls.at_least(2), "3/8", "exactly"),
        (lambda: bm.odds(3, 0).skulls.at_least(2), "12.5%", "more than"),
        (lambda: bm.odds(3, 3).kill, "1/8", "shields"),
        (lambda: bm.odds(3, 3).hits.mean(), "1.5", "shields"),
        # Seven of the 59 cards command the orcs, and seven of the ten tiles do not explode.
        (lambda: bm.Deck().count("orcs", draws=2).pmf(2), "49/3481", "replacement"),
        (lambda: bm.cannon_odds(3).hit, "0.49", "replacement"),
        (lambda: bm.dice("d6").given(lambda face: face > 2).pmf(6), "1/6", "condition"),
    ],
)
def test_slips_that_the_packages_own_results_know(answer, typed, slip):
    verdict = bm.Exercise("What is it?", answer()).check(typed)
    assert (bool(verdict), verdict.slip) == (False, slip)
