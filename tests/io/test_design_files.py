"""Scenarios and rules as TOML."""

import pickle
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

import bm_widget as bm

SAMPLES = Path(__file__).parent.parent / "samples"
TOWER = bm.Scenario(
    {"c7": "imperial knights", "d7": bm.Unit("orcs", wounds=1, elite=True)},
    name="La tour brûlée",
    briefing="Two lines,\nand a “quote”.",
    terrain={"d7": "tower", "g6": "ditch e se", "b8": "open gate"},
    hedges=[("h8", "g8")],
    objectives={"imperial": "d8"},
    modules=[bm.Siege(gate_hp=3), "ruin_guards"],
    opening={"ruin_guards": {"guards": "e9", "curses": {"chaos": 2}}},
    turn_limit=30,
)
TEXT = (SAMPLES / "scenario-1.toml").read_text("utf-8")
HOUSE = bm.Rules().replace(
    units={"orcs": {"combat": 4}, "trolls": {"side": "chaos", "combat": 5, "icon": "troll"}},
    deck={"trolls": 3, "ogre": 0},
    cannon_tiles={"explosion": 2},
    die={"blank": 3},
)
OPEN = [hex for hex in bm.Scenario().map if bm.Scenario().map[hex] == "open"]
KINDS = [*bm.Rules().units]
names = st.text(st.characters(codec="utf-8"), max_size=30) | st.text(
    "\\\"'\n\r\t#[u\xa0", max_size=9
)
units = st.builds(bm.Unit, st.sampled_from([*KINDS, "trölls"]), st.integers(0, 2), st.booleans())
hexes = st.sampled_from(OPEN[:30])


@st.composite
def scenarios(draw):
    tiles = st.sampled_from(["marsh", "tower", "ditch w nw", "wall", "open gate"])
    zone = draw(st.lists(hexes, max_size=9))
    return bm.Scenario(
        draw(st.dictionaries(hexes, units, max_size=5)),
        name=draw(names),
        briefing=draw(names),
        map=draw(st.sampled_from([None, bm.Map.open(14, 13)])),
        terrain=draw(st.dictionaries(st.sampled_from(OPEN[30:]), tiles, max_size=4)),
        hedges=[("a1", "a2")] * draw(st.booleans()),
        objectives={"chaos": draw(st.lists(hexes, max_size=2))},
        turn_limit=draw(st.none() | st.integers(1, 500)),
        zones={"imperial": zone, "chaos": draw(st.sampled_from([[], "south"]))},
        armies=[bm.Army("chaos", {"orcs": 3}, 40, elites={"orcs": 1})] * draw(st.booleans()),
        deployment=draw(st.sampled_from([None, "alternating", "hidden", "entering"])),
        reserves=draw(st.lists(units, max_size=2)),
        modules=draw(st.lists(st.sampled_from(["siege", bm.Hands(2, remove="ogre"), "hands"]))),
        opening={"control_points": {"points": zone[:3], "start_zones": {"chaos": "a1:c2"}}},
    )


@st.composite
def house_rules(draw):
    figures = st.fixed_dictionaries(
        {}, optional=dict.fromkeys(["combat", "lives"], st.integers(1, 9))
    )
    return HOUSE.replace(
        units=draw(st.dictionaries(st.sampled_from([*KINDS, "trolls"]), figures, max_size=3)),
        deck=draw(
            st.dictionaries(st.sampled_from([*HOUSE.deck, "orcs: charge"]), st.integers(1, 9))
        ),
        ogre_cards={"move": draw(st.integers(0, 9))},
    )


@settings(max_examples=150)
@given(scenarios())
def test_a_scenario_reads_back_from_every_form(scenario):
    code = {}
    exec(scenario.to_python(), code)
    assert bm.Scenario.loads(scenario.dumps()) == scenario
    assert bm.Scenario.from_dict(scenario.to_dict()) == scenario
    assert code["scenario"] == pickle.loads(pickle.dumps(scenario)) == scenario


@given(house_rules())
def test_rules_read_back(rules):
    assert bm.Rules.loads(rules.dumps()) == eval(f"bm.{rules!r}") == rules


@pytest.mark.parametrize("key", bm.scenarios())
def test_the_built_in_scenarios_are_in_the_users_format(key):
    path = Path(bm.__file__).parent / "data" / "scenarios" / f"{key}.toml"
    assert bm.Scenario.load(path) == bm.Scenario.loads(bm.scenario(key).dumps()) == bm.scenario(key)


def test_the_samples_of_each_format_open_and_are_what_is_written():
    assert bm.Scenario.load(SAMPLES / "scenario-1.toml") == TOWER
    assert TOWER.dumps() == TEXT.replace("version = 1", "version = 2")
    assert bm.Rules.load(SAMPLES / "rules-1.toml") == HOUSE
    assert bm.Rules.load(Path(bm.__file__).parent / "data" / "rules.toml") == bm.Rules()
    assert bm.Game(SAMPLES / "scenario-1.toml").scenario == TOWER


def test_one_change_is_one_line():
    before, after = TOWER.dumps().splitlines(), TOWER.add("a1", "archers").dumps().splitlines()
    assert [line for line in after if line not in before] == ['a1 = "archers"']
    assert len(after) == len(before) + 1


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_any_encoding_and_line_ending_reads_the_same(tmp_path, encoding, newline):
    path = tmp_path / "brûlée été.toml"
    path.write_bytes(TEXT.replace("\n", newline).encode(encoding))
    assert bm.Scenario.load(path) == TOWER


def test_letter_case_and_stray_spaces_read_the_same():
    words, rest = TEXT[: TEXT.index("turn_limit")], TEXT[TEXT.index("turn_limit") :]
    for messy in [rest.upper(), rest.title(), rest.replace(" = ", "\xa0=\t ")]:
        assert bm.Scenario.loads(words + messy) == TOWER
    padded = rest.replace('= "', '= "  ').replace('"\n', ' "  \n').replace("\n", "\n  ")
    assert bm.Scenario.loads(words + padded) == TOWER
    assert bm.Rules.loads(HOUSE.dumps().upper().replace('"TROLL"', '"troll"')) == HOUSE


def test_one_error_lists_every_fault_with_its_place(tmp_path):
    (path := tmp_path / "bad.toml").write_text("""
        turn_limt = 5
        modules = ["seige"]
        [units]
        c7 = "orks"
        z9 = "orcs"
        d7 = { kind = "orcs", wunds = 1 }
        [terrain]
        b5 = "marhs"
        [opening.control_points]
        pionts = ["a1"]
        [opening.ruin_gaurds]
    """)
    with pytest.raises(bm.ScenarioError, match=r"bad\.toml has 8 faults") as caught:
        bm.Scenario.load(path)
    assert isinstance(caught.value, bm.FileFormatError)
    assert pickle.loads(pickle.dumps(caught.value)).faults == caught.value.faults
    for place, advice in [
        ("turn_limt", "'turn_limit'"),
        ("modules", "'siege'"),
        ("units, c7", "'orcs'"),
        ("units, z9", "from a1 to m12"),
        ("units, d7", "'wounds'"),
        ("terrain, b5", "'marsh'"),
        ("opening, control_points", "'points'"),
        ("opening, ruin_gaurds", "'ruin_guards'"),
    ]:
        assert any(f.startswith(f"{place}:") and advice in f for f in caught.value.faults), place


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is empty"),
        ("version = 99\nnovelty = 1", "newer bm-widget"),
        ("version = 'one'", "Write 2, unquoted"),
        (HOUSE.dumps(), r"bm\.Rules\.load"),
        ('{"format": "bm-widget game"}', r"bm\.load"),
        ("[units]\nc7 = orcs", "line 2.*need quotes"),
        ("name = “Tower”", "straight quotes"),
        ("name = 'a'\nName = 'b'", "given twice"),
        ("[units]\nc7 = 'orcs'\nC7 = 'ogre'", "given twice"),
        (b"name = '\x81'", "not text in UTF-8, UTF-16 or Windows-1252"),
        ("#" * 1_000_001, "limit of 1 MB"),
        ("a = " + "[" * 100_000, "nests more than 16"),
        ("a." * 400_000 + "a = 1", "nests more than 16"),
        ("turn_limit = " + "9" * 5000, "not TOML"),
        (f"map = '{'.' * 101}'", "from 1 to 100"),
        ("[[armies]]\nside = 'chaos'\nunits = { orcs = 1000000000 }", "from 0 to 100"),
        ("reserves = [" + "'orcs'," * 2001 + "]", "to 2,000"),
        ("modules = ['os.system']", "no module"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_is_refused_with_the_cause(text, words):
    with pytest.raises(bm.FileFormatError, match=words):
        bm.Scenario.loads(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[units]\norcs = { combt = 4 }", "units, orcs: .*Did you mean 'combat'"),
        ("[deck]\norks = 4", "deck, orks: .*Did you mean 'orcs'"),
        ("[deck]\n'orcs + goblins' = 1\n'goblins + orcs' = 2", "given twice"),
        ("[dice]\nskull = 2", "Did you mean 'die'"),
        ("[units]\n" + "".join(f"k{n} = {{}}\n" for n in range(201)), "to 200"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_rules_are_refused_with_the_place(text, words):
    with pytest.raises(bm.FileFormatError, match=words):
        bm.Rules.loads(text)


def leaves(data, path=()):
    items = data.items() if isinstance(data, dict) else enumerate(data)
    for key, value in items:
        yield (*path, key)
        if isinstance(value, dict | list):
            yield from leaves(value, (*path, key))


ODD_VALUES = ["x", "", -1, 10**30, 1.5, True, [], [[]], [{}], {}, {"x": {}}, ["c7", 1]]
ORIGINALS = [
    (bm.Scenario, TEXT),
    (bm.Scenario, bm.scenario("reckoning").dumps()),
    (bm.Rules, HOUSE.dumps()),
]


@pytest.mark.filterwarnings("ignore:No card")
@pytest.mark.parametrize(("kind", "text"), ORIGINALS, ids=["tower", "reckoning", "rules"])
@pytest.mark.fuzz
def test_any_value_in_any_place_gives_only_our_own_errors(kind, text):
    refused = 0
    for *parents, key in [
        path for path in leaves(tomllib.loads(text)) if path[-1] not in range(1, 99)
    ]:
        for value in ODD_VALUES:
            place = data = tomllib.loads(text)
            for parent in parents:
                place = place[parent]
            place[key] = value
            try:
                read = kind.loads(tomlkit.dumps(data))
                bm.Game(read) if kind is bm.Scenario else bm.Game(rules=read)
            except (bm.FileFormatError, bm.ScenarioError):
                refused += 1
    assert refused > 100


@pytest.mark.filterwarnings("ignore:No card")
@settings(max_examples=300)
@given(st.sampled_from(ORIGINALS), st.floats(0, 1), st.integers(0, 40), st.binary(max_size=4))
def test_damaged_bytes_give_only_our_own_errors(original, where, length, patch):
    kind, content = original[0], original[1].encode()
    start = int(where * len(content))
    with suppress(bm.FileFormatError):
        assert isinstance(kind.loads(content[:start] + patch + content[start + length :]), kind)


class LastStand(bm.Module):
    pass


@pytest.mark.parametrize("others", [[], [bm.Hands(2)]])
def test_a_file_names_a_users_module_and_loading_asks_for_it(others):
    own = LastStand()
    scenario = TOWER.replace(terrain={}, modules=[own, *others])
    assert bm.Scenario.loads(scenario.dumps(), modules=[LastStand()]) == scenario
    with pytest.raises(bm.FileFormatError, match=r"'last stand'.*passed as an instance"):
        bm.Scenario.loads(scenario.dumps())
