"""Pupils send their names, guesses and rolls to a dice lab."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from guests import Pupil, fetch, until

import bm_widget as bm
from bm_widget.ui.lab.widget import LAB_COMMANDS
from bm_widget.ui.network.link import OPEN_LINKS
from bm_widget.ui.network.server import MOVED
from bm_widget.ui.saver import FILE_COMMANDS

from helpers import Browser

ACCEPTED = {"accepted": True}


def by_pupil(lab):
    return {name: rolls.values for name, rolls in lab.tally.groups.items()}


def test_the_teachers_chart_fills_as_pupils_send_their_rolls():
    lab = bm.DiceLab()
    teacher, link = Browser(lab), lab.invite()
    ann, bob = Pupil(link, "Ann"), Pupil(link, "<b>Bob</b>")
    assert ann.enter("rolls", "1 0 2") == bob.enter("rolls", "3") == ACCEPTED
    until(lambda: teacher.state["_view"]["tallied"] == 4)
    assert by_pupil(lab) == {"Ann": [1, 0, 2], "<b>Bob</b>": [3]}
    assert (ann.catch_up().view["rolls"], link.connected) == (["1", "0", "2"], [*by_pupil(lab)])
    assert "7" in ann.enter("rolls", "1 7")["refusal"]
    assert len(lab.tally) == 4


def test_the_teacher_removes_one_pupils_rolls_and_can_put_them_back():
    lab = bm.DiceLab()
    ann, bob = Pupil(lab.invite(), "Ann"), Pupil(lab.invite(), "Bob")
    for pupil, typed in [(ann, "1"), (bob, "3 3"), (ann, "0"), (bob, "3")]:
        pupil.enter("rolls", typed)
    Browser(lab).send("remove pupil", pupil="bob")
    assert by_pupil(lab) == {"Ann": [1, 0]}
    bob.hear_until(lambda: bob.view["count"] == 0)
    ann.enter("rolls", "2")
    lab.put_back()
    assert by_pupil(lab) == {"Ann": [1, 0, 2], "Bob": [3, 3, 3]}
    with pytest.raises(ValueError, match="no rolls by 'Cy'"):
        lab.remove_pupil("Cy")


def test_a_pupil_can_take_back_only_their_own_roll_and_not_borrow_a_name():
    lab = bm.DiceLab()
    ann, bob = Pupil(link := lab.invite(), "Ann"), Pupil(link, "Bob")
    ann.enter("rolls", "1 2")
    bob.enter("rolls", "3")
    ann.enter("take back")
    assert by_pupil(lab) == {"Ann": [1], "Bob": [3]}
    assert "Someone else" in bob.send("join", name=" ann", browser="Bob")["refusal"]
    assert "your name first" in Pupil(link, " ").enter("rolls", "1")["refusal"]


def test_rolls_that_are_sent_again_after_a_lost_reply_count_once():
    lab = bm.DiceLab()
    for _ in range(2):
        assert Pupil(lab.invite(), "Ann").enter("rolls", "1 2", key="first") == ACCEPTED
    assert lab.tally.values == [1, 2]


def test_rolls_go_to_the_dice_that_the_pupil_was_shown():
    lab = bm.DiceLab(attack=3)
    ann = Pupil(lab.invite(), "Ann")
    lab.attack = 5
    ann.enter("rolls", "1")
    assert "5 dice" in ann.view["question"]
    ann.enter("rolls", "5")
    assert lab.tally.values == [5]
    lab.attack = 3
    assert lab.tally.values == [1]


def test_guesses_are_hidden_with_the_answer_and_close_when_it_is_shown():
    lab = bm.DiceLab(guessing=True)
    teacher, link = Browser(lab), lab.invite()
    ann, bob = Pupil(link, "Ann"), Pupil(link, "Bob")
    for pupil, typed in [(ann, "90%"), (ann, "1/4"), (bob, "0,4")]:
        assert pupil.enter("guess", typed) == ACCEPTED
    assert "could mean" in bob.enter("guess", "1")["refusal"]
    assert lab.guesses == {"Ann": 0.25, "Bob": 0.4}
    until(lambda: "2 guesses from the class" in json.dumps(teacher.state["_view"]))
    assert "25%" not in json.dumps(teacher.state["_view"]["answer"])
    teacher.send("reveal", guess="")
    assert "median of 32.5%: 25%, 40%." in json.dumps(teacher.state["_view"])
    assert "too late" in ann.enter("guess", "33")["refusal"]
    assert not any(text in b"".join(ann.heard) for text in (b"Bob", b"40%", b"/1728"))
    lab.hits = 1
    assert lab.guesses == {}


def test_a_pupil_cannot_work_the_lab_or_fetch_its_code():
    lab = bm.DiceLab()
    lab.record([1])
    ann = Pupil(link := lab.invite(), "Ann")
    for name in [*LAB_COMMANDS.handlers, *FILE_COMMANDS.handlers]:
        assert "no command" in ann.send(name)["error"]
    assert [fetch(link.url + name).status for name in ("pupil.js", "lab.js")] == [200, 404]
    assert ann.enter("rolls", "1 " * 1000) == ACCEPTED
    assert "at most 1,000" in ann.enter("rolls", "1")["refusal"]


def test_a_class_sending_at_once_loses_nothing_even_in_the_autosave(tmp_path):
    lab = bm.DiceLab(autosave=tmp_path / "7b.json")
    link = lab.invite()
    sent = {f"Pupil {n}": [(n + roll) % 4 for roll in range(5)] for n in range(40)}

    def send_rolls(name):
        pupil = Pupil(link, name)
        return [pupil.enter("rolls", str(roll)) for roll in sent[name]]

    with ThreadPoolExecutor(40) as pool:
        assert [*pool.map(send_rolls, sent)] == [[ACCEPTED] * 5] * 40
    assert by_pupil(lab) == sent
    until(lambda: by_pupil(bm.load(tmp_path / "7b.json")) == sent)


def test_after_a_restart_the_link_the_rolls_and_the_guesses_are_back(tmp_path):
    link = bm.DiceLab(autosave=tmp_path / "7b.json").invite()
    ann = Pupil(link, "Ann")
    ann.enter("guess", "30%")
    ann.enter("rolls", "2", key="unanswered")
    for each in OPEN_LINKS.copy():
        each._stop(MOVED)
    lab = bm.DiceLab(autosave=tmp_path / "7b.json")
    assert lab.invite().url == link.url
    again = Pupil(link, "Ann")
    repeated = again.enter("rolls", "2", key="unanswered", about=ann.view["id"])
    assert "was restarted" in repeated["refusal"]
    assert (by_pupil(lab), lab.guesses, again.view["guess"]) == ({"Ann": [2]}, {"Ann": 0.3}, "30%")


def test_one_class_never_gets_the_link_of_another(tmp_path):
    for name in ("7a", "7b"):
        bm.DiceLab().save(tmp_path / f"{name}.json")
    link = bm.load(tmp_path / "7a.json").invite()
    url = link.url
    link._stop(MOVED)
    assert bm.load(tmp_path / "7b.json").invite().url[-23:] != url[-23:]
