"""Sides with names of their own."""

import html
import pickle
import re
from base64 import b64decode
from random import Random

import pytest

import bm_widget as bm

ELVES = bm.Rules().replace(sides={"imperial": "Wood Elves"})
RENAMED = ELVES.replace(sides={"chaos": "The Horde"})
DUEL = bm.Scenario({"c7": "archers", "d7": "orcs"})
KINDS = re.compile("|".join(bm.Rules().units).replace(" ", " +"), re.I)  # Such as "chaos lord".
UNSHOWN = {
    "key",
    "form",
    "subject",
    "side",
    "winner",
    "loses",
    "curtain",
    "changeableSeats",
    "id",
    "remove",
    "note",
    "sprites",
}


def test_a_name_is_part_of_the_rules_and_of_their_file():
    assert bm.Rules().sides == {"imperial": "Imperial", "chaos": "Chaos"}
    assert ELVES.sides == {"imperial": "Wood Elves", "chaos": "Chaos"}
    assert bm.Rules.loads(ELVES.dumps()) == ELVES != bm.Rules()
    assert bm.Rules.loads('[Sides]\nIMPERIAL = " Wood   Elves "') == ELVES
    assert repr(ELVES) == "Rules().replace(sides={'imperial': 'Wood Elves'})"


@pytest.mark.parametrize(
    ("sides", "fault"),
    [
        ({"imperial": "chaos"}, "sides: Both are called 'chaos'"),
        ({"imperial": "Wood Elves", "chaos": "wood-elves"}, "sides: Both are called"),
        ({"chaos": "  "}, "sides, chaos: A side's name has 1 to 24 characters, not 0"),
        ({"chaos": "x" * 25}, "sides, chaos: A side's name has 1 to 24 characters, not 25"),
        ({"chaos": "a\x00"}, "sides, chaos: .* cannot be shown"),
        ({"chaos": "\u200d"}, "sides, chaos: .* cannot be shown"),
        ({"chaos": 3}, "sides, chaos: Expected text"),
        ({"elves": "Elves"}, "sides: There is no side 'elves'"),
        ("Elves", "sides: Expected a dict"),
    ],
)
def test_an_impossible_name_is_refused(sides, fault):
    with pytest.raises(ValueError, match=fault):
        bm.Rules().replace(sides=sides)


@pytest.mark.parametrize(
    ("name", "outcome"),
    [
        ("Wood Elves", "Wood Elves win: the Chaos army is destroyed."),
        ("Knights of the Lake", "Knights of the Lake win: the Chaos army is destroyed."),
        ("Lizardmen", "Lizardmen win: the Chaos army is destroyed."),
        ("Host of Elves", "Host of Elves wins: the Chaos army is destroyed."),
        ("🧝\u200d♀️ Лес", "🧝\u200d♀️ Лес wins: the Chaos army is destroyed."),
        ("Darkness", "Darkness wins: the Chaos army is destroyed."),
    ],
)
def test_the_verb_agrees_with_the_name_in_a_game_and_in_its_save(name, outcome, tmp_path):
    rules = bm.Rules().replace(sides={"imperial": name})
    game = bm.Game(DUEL, rules=rules, cards=["imperial army"])
    game.attack("c7", "d7", skulls=3, shields=0)
    game.save(tmp_path / "won.json")
    for each in (game, bm.load(tmp_path / "won.json"), pickle.loads(pickle.dumps(game))):
        assert str(each.log[0]) == f"Turn 1, {name}: {name} army."
        assert str(each.outcome) == str(each.log[-1]) == outcome
        assert (each.outcome.winner, each.log[0].card) == ("imperial", "imperial army")


def test_a_name_that_starts_with_the_gets_no_second_one():
    game = bm.Game(DUEL, rules=RENAMED, cards=["archers"])
    game.attack("c7", "d7", skulls=3, shields=0)
    assert game.outcome.reason == "the Horde army is destroyed"


def test_a_built_in_briefing_follows_the_names_and_a_users_own_does_not():
    def briefing(scenario):
        return bm.Game(scenario, rules=RENAMED).board()._sheet["briefing"]

    assert briefing("pitched").startswith(
        "The players choose the ground. Wood Elves lay any of the box's terrain, "
        "and then The Horde picks the edge"
    )
    assert briefing(DUEL.replace(briefing="Chaos reigns.")) == "Chaos reigns."


def shown_in(data):
    """The text in a scene or sheet, without the keys and the names of sprites."""
    if isinstance(data, dict):
        return [text for key in data.keys() - UNSHOWN for text in shown_in(data[key])]
    if isinstance(data, list | tuple):
        return [text for item in data for text in shown_in(item)]
    return [data] if isinstance(data, str) else []


def text_of(markup):
    """With the text of its charts, which are images."""
    charts = re.findall(r"svg\+xml;base64,([^\"]*)", markup)
    markup += "".join(b64decode(chart).decode() for chart in charts)
    return html.unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", markup))


def assert_renamed(texts):
    text = KINDS.sub("", "\n".join({*map(str, texts)}))
    assert "Wood Elves" in text or "Horde" in text
    assert re.findall(r"(?i).{0,40}\b(?:imperial|chaos)\b.{0,40}", text) == []
    assert not re.findall(r"(?m)(?:^|[.,] )Wood Elves(?: also)? (?!elites|units)\w+s\b.*", text)


def refusals(game, random):
    units = [unit.hex for unit in game.units] or ["a1"]
    for action in ("nonsense", f"move {random.choice(units)} g1", "deploy orcs g7", "buy orcs"):
        if action not in game.actions:
            with pytest.raises(bm.IllegalActionError) as refused:
                game.act(action)
            yield refused.value


@pytest.mark.parametrize(
    ("key", "changes"),
    [
        ("pitched", {"max_points": 20}),
        ("plains", {"modules": ["hands"]}),
        ("grunburg", {}),
        ("crossroads", {}),
        ("ruins", {"opening": {"ruin_guards": {"ruins": "c8", "curses": {"imperial": 2}}}}),
        ("reckoning", {}),
    ],
)
def test_no_text_of_a_random_game_has_a_boxed_name(key, changes, tmp_path):
    scenario, random = bm.scenario(key).replace(rules=RENAMED, **changes), Random(0)
    game, texts = bm.Game(scenario, seed=0), []
    while game.turn < 20 and not game.outcome:
        if random.random() < 0.04:
            board = game.board(side=random.choice([None, "imperial", "chaos"]))
            texts += [*shown_in(board._scene), repr(game), *refusals(game, random)]
            texts.append(game.hint("greedy").reason)
            board.close()
        game.act(random.choice(game.actions) if random.random() < 0.5 else game.hint("greedy"))
    texts += [game, text_of(game.to_svg()), game.luck(), *game.status]
    game.resign("imperial")
    board = game.board()
    bm.print_and_play(scenario, tmp_path / "print.html")
    texts += [*game.log, game.outcome, *shown_in(board._scene), *shown_in(board._sheet)]
    assert_renamed([*texts, text_of((tmp_path / "print.html").read_text("utf-8"))])


def results(rules):
    """Whatever else names a side: studies, a review, luck and a campaign."""
    mirror = DUEL.add("c8", bm.Unit("orcs", side="imperial"))
    study = bm.simulate(mirror, 4, rules=rules, seed=0, n_jobs=1, progress=False)
    game, campaign = study.replay(0), bm.Campaign(rules=rules, seed=0)
    campaign.game.resign("chaos")
    campaign.next_battle()
    review = game.review(4, n_jobs=1, progress=False)
    return (
        [study, study.by_kind, bm.compare(a=study, b=study), review, game.luck()],
        [
            study.falls.to_svg(),
            game.to_svg(),
        ],
        pickle.loads(pickle.dumps(campaign)),
    )


def test_no_study_review_or_campaign_has_a_boxed_name():
    pages, pictures, campaign = results(RENAMED)
    for page in pages:
        assert_renamed([page, text_of(page._repr_html_())])
    assert_renamed([*map(text_of, pictures), campaign, *shown_in(campaign.board()._scene)])


def test_the_editor_has_no_boxed_name():
    editor = bm.Scenario({"c7": "archers"}, rules=RENAMED, objectives={"chaos": ["a1"]}).edit()
    assert_renamed([*shown_in(editor._draft), *shown_in(editor._palette), *shown_in(editor._sheet)])


def test_a_name_stays_text_in_every_page_and_picture():
    name = "<i>&amp;$^_{%"
    pages, pictures, _ = results(bm.Rules().replace(sides={"imperial": name}))
    for markup in (*(page._repr_html_() for page in pages), *pictures):
        assert "<i>" not in markup
    for page in pages:
        assert name in text_of(page._repr_html_())


@pytest.mark.parametrize("name", ["Dwarfs", "Wood Elves", "Chaos"])
def test_a_game_written_as_python_keeps_the_resignation_of_a_renamed_side(name):
    game = bm.Game("quick", rules=bm.Rules().replace(sides={"imperial": name, "chaos": "Horde"}))
    game.resign("imperial")
    exec(game.to_python(), script := {})
    assert script["game"].outcome == bm.Outcome("chaos", f"{name} resigned")
