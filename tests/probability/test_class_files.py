"""A class's rolls are read from a spreadsheet's file, or refused, and never misread."""

import csv
import re
import statistics
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bm_widget as bm
from bm_widget.probability.sample import sample_of
from bm_widget.probability.table_layout import LAYOUTS, AmbiguousRollsError

HITS = bm.odds(3, 3).hits
D6 = bm.Distribution(range(1, 7))
COIN = bm.Distribution(["heads", "tails"])
CLASS = {"Inès": [1, 0, 0, 2], "Kofi": [3, 1, 1], "Mei": [0, 1]}
COUNTS = {0: 3, 1: 4, 2: 1, 3: 1}


def lines(pattern):
    """A line for each roll of the class."""
    rolls = [
        {"name": name, "id": id, "turn": turn, "hits": hits}
        for id, (name, own) in enumerate(CLASS.items(), 1)
        for turn, hits in enumerate(own, 1)
    ]
    return "".join(pattern.format(row=row, **roll) + "\n" for row, roll in enumerate(rolls))


LONG = "pupil,hits\n" + lines("{name},{hits}")
ROWS = "Inès,1,0,0,2\nKofi,3,1,1,\nMei,0,1,,\n"
COLUMNS = "Inès,Kofi,Mei\n1,3,0\n0,1,1\n0,1,\n2,,\n"
ACROSS = "Inès,2,1,1,0\nKofi,0,2,0,1\nMei,1,1,,\n"
TALLY = "0,3\n1,4\n2,1\n3,1\n"
BY_PUPIL = {
    "long": LONG,
    "no headings": lines("{name},{hits}"),
    "a title and decimal commas": "7c, Monday\n\nSchüler;Treffer\n" + lines("{name};{hits},0"),
    "notes above": "Dice,3\nClass,7\n\nName,Hits\n" + lines("{name},{hits}"),
    "an online form": '"Timestamp","Group","Who are you?","How many hits did your group get?"\n'
    + lines('"2026/05/04 9:0{row}","2","{name} ","{hits}"'),
    "numbered rolls": "ID,Name,Roll,Skulls,Hits\n" + lines("{row},{name},{turn},3,{hits}"),
    "another language": "Oppilas,Heitto,Osumat\n" + lines("{name},{turn},{hits}"),
    "pandas' index": ",name,hits\n" + lines("{row},{name},{hits}"),
    "two files joined": LONG.replace("Mei,0", "pupil,hits\nMei,0"),
    "names typed again": LONG.replace("Mei,1", " mei,1"),
    "subtotals": LONG.replace("Mei,0", "Kofi total,3\nMei,0") + "Mean,1\n",
    "rows": "Name,Roll 1,Roll 2,Roll 3,Roll 4\n" + ROWS + "Sam,absent,-,,\n",
    "ragged rows": "Name,1st,2nd,3rd,4th\n" + re.sub(",+\n", "\n", ROWS),
    "rows under numbers": "Name,1,2,3,4\n" + ROWS,
    "rows under foreign numbers": "Oppilas,1,2,3,4\n" + ROWS,
    "rows with totals": "Name,Total,Try 1,Try 2,Try 3,Try 4\n"
    "Inès,3,1,0,0,2\nKofi,5,3,1,1,\nMei,1,0,1,,\nSumme,9,4,2,1,2\n",
    "columns": COLUMNS,
    "numbered columns": "Roll,Inès,Kofi,Mei\n1,1,3,0\n2,0,1,1\n3,0,1,\n4,2,,\n",
    "labelled columns": ",Inès,Kofi,Mei\nRoll 1,1,3,0\nRoll 2,0,1,1\nRoll 3,0,1,\nRoll 4,2,,\n",
    "a tally for each, across": "Name,0,1,2,3\n" + ACROSS,
    "across under words": "Name,0 hits,1 hit,2 hits,3 hits\n" + ACROSS,
    "across under a merged cell": "Name,Hits,,,\n,0,1,2,3\n" + ACROSS,
    "a tally for each, down": "Hits,Inès,Kofi,Mei\n0,2,0,1\n1,1,2,1\n2,1,0,0\n3,0,1,0\n",
    "a long tally": "Name,Hits,Times\nInès,0,2\nInès,1,1\nInès,2,1\nKofi,1,2\nKofi,3,1\n"
    "Mei,0,1\nMei,1,1\n",
}
WITHOUT_NAMES = {
    "one column": "Hits\n" + lines("{hits}"),
    "one bare column": lines("{hits}"),
    "one line": lines("{hits}").replace("\n", ","),
    "a tally": "Hits,Frequency\n" + TALLY + "Total,9\n",
    "a bare tally": TALLY,
    "an unlabelled total": "Hits,Number of pupils\n" + TALLY + ",9\n",
    "a tally in Finnish": "Osumat,Määrä\n" + TALLY + "Yhteensä,9\n",
    "tally marks": "Hits,Tally,Frequency,Expected\n0,|||,3,2.8\n1,||||,4,3.2\n2,|,1,2.3\n3,|,1,1\n",
    "counts first": "Anzahl;Treffer\n4;1\n3;0\n1;2\n1;3\n",
    "across": "Hits,0,1,2,3,Total\nCount,3,4,1,1,9\n",
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(text, exact=HITS, encoding="utf-8", **options):
    Path("7c.csv").write_bytes(text.encode(encoding))
    return exact.read_csv("7c.csv", **options)


def tallies(sample):
    return {name: +Counter(rolls.counts) for name, rolls in sample.groups.items()}


@pytest.mark.parametrize("text", BY_PUPIL.values(), ids=BY_PUPIL)
def test_each_pupils_rolls_are_found(text):
    rolls = read(text)
    assert rolls.counts == COUNTS
    assert tallies(rolls) == {name: Counter(own) for name, own in CLASS.items()}


@pytest.mark.parametrize("text", WITHOUT_NAMES.values(), ids=WITHOUT_NAMES)
def test_rolls_need_no_names(text):
    rolls = read(text)
    assert (rolls.counts, rolls.groups) == (COUNTS, {})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("separator", "ending"), [("\t", "\r\n"), (";", "\r")])
def test_any_encoding_separator_and_line_ending(encoding, separator, ending):
    rolls = read(COLUMNS.replace(",", separator).replace("\n", ending), encoding=encoding)
    assert {name: own.values for name, own in rolls.groups.items()} == CLASS


def test_pupils_may_be_numbers_and_outcomes_words():
    assert read("Pupil no,Hits\n" + lines("{id},{hits}")).groups["2"].values == CLASS["Kofi"]
    assert read("Team A,Team B\n0,1\n0,3\n").groups["Team B"].values == [1, 3]
    for text in ("Name,Heads,Tails\nMei,2,1", "Who,Toss\nMei,Heads\nMei,TAILS\nSam,heads"):
        assert read(text, COIN).counts == {"heads": 2, "tails": 1}
    two_dice = read("Name,Die 1,Die 2,Total\nMei,1,3,4\nSam,6,6,12", D6 + D6)
    assert two_dice.values == [4, 12]


@pytest.mark.parametrize(
    ("text", "exact", "sizes"),
    [
        ("0,2\n1,3\n2,3\n3,2", HITS, {"a tally": 10, "a numbered list": 4, "a plain list": 8}),
        ("Osumat,Määrä\n2,2\n0,3\n1,1", HITS, {"a tally": 6, "a plain list": 6}),
        ("Nro,Osumat\n" + lines("{id},{hits}"), HITS, {"a numbered list": 9, "a plain list": 18}),
        ("Hits\n1,0\n1,0\n0,0", HITS, {"a list in column 1 ('Hits')": 3, "a plain list": 6}),
        ("1,0\n1,0\n0,0", HITS, {"a list with decimal commas": 3, "a plain list": 6}),
        (
            "Name,1,2,3,4,5,6\nMei,2,1,3,1,2,1",
            D6,
            {"a tally across the page": 10, "a plain list": 6},
        ),
        ("Nimi,Nolla,Yksi\nMei,2,1\nSam,0,3", HITS, {"a plain list": 4}),
        ("Inès,Kofi\n0,1\n0,1\n2,1\n2,3", HITS, {"a plain list": 8}),  # The last row may be totals.
    ],
)
def test_an_unclear_file_is_refused_with_each_reading_and_its_advice_works(text, exact, sizes):
    with pytest.raises(ValueError, match=r"7c\.csv is not clear") as refusal:
        read(text, exact)
    advice = re.findall(r'For (.*?), pass layout="(.*?)", columns=\[(.*?)\]', str(refusal.value))
    assert sizes == {
        name: len(read(text, exact, layout=layout, columns=[*map(int, columns.split(","))]))
        for name, layout, columns in advice
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("7c\n\nName,Hits\nMei,1\nSam,4", r"row 5, column 2 \('Hits'\) is '4'"),
        ("Name,Hits\nMei,twoo\nSam,1", r"row 2, column 2 \('Hits'\) is 'twoo'"),
        ("Inès,Kofi\n1,x\n1,2", r"row 2, column 2 \('Kofi'\) is 'x'"),
        ("Zero,2\nOne,3\nTwo,1", "row 1, column 1 is 'Zero'"),
        ("Hits,Count\n0,2\n1,2.5", "row 3, column 2 .* is not a count"),
        ("Hits,Count\n0,1.000\n1,2", "is not a count"),
        ("Hits,Tally\n0,||\n1,|||", "is not a count"),
        ("Name,0 hits,1 hit,2+ hits\nMei,1,1,1", "heading of column 4"),
        ("Hits\n1e999999999", "row 2, column 1"),
        ("Count\n3\n2", "no column has their outcomes"),
        ("Hits,Count\n0,\n1,", "no rolls"),
        ("Hits,Count\n0,99999999", "limit is 10,000,000"),
        ('Hits,Name\n1,"Mei\n2,Sam\n0,Li\n', "row 2.* quotation mark is not closed"),
        ("", "no rolls"),
        ("PK\x03\x04\x14\x00", r"workbook, such as \.xlsx.* as CSV"),
        pytest.param("1\n" * 1_000_001, "limit of 2 MB", id="long"),
        pytest.param("," * 3000 + "\n1" * 3000, "limit is 2,000,000 cells", id="wide"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(bm.FileFormatError, match=rf"7c\.csv.*{message}"):
        read(text)


@pytest.mark.parametrize("name", ["long", "columns", "a tally for each, down", "rows"])
@pytest.mark.parametrize("options", [{}, {"header": None}, {"index_col": 0}])
def test_a_dataframe_is_read_as_its_file_is(name, options):
    expected = tallies(read(BY_PUPIL[name]))
    assert tallies(HITS.read_csv(pd.read_csv("7c.csv", **options))) == expected


def test_a_dataframe_of_numbers_with_numbered_columns_needs_its_layout():
    frame = pd.DataFrame([[3, 2, 1, 1]])
    with pytest.raises(ValueError, match="numbered 0 to 3"):
        HITS.read_csv(frame)
    assert HITS.read_csv(frame, "tally across").counts == {0: 3, 1: 2, 2: 1, 3: 1}
    assert HITS.read_csv(frame, "rolls").values == [3, 2, 1, 1]


def test_a_name_may_hold_a_word_that_could_head_a_column():
    frame = pd.DataFrame({"pupil": ["Tom the second", "Mei"], "hits": [1, 0]})
    assert [*HITS.read_csv(frame).groups] == ["Tom the second", "Mei"]


def test_samples_add_up_and_show_each_pupil_beside_the_class():
    monday, tuesday = read(LONG), read("Name,Hits\nmei,3\nSam,2")
    both = sum([monday, tuesday, HITS.observe([0])])
    assert both.values == [1, 0, 0, 2, 3, 1, 1, 0, 1, 3, 2, 0]
    assert both.groups["Mei"].values == [0, 1, 3]
    assert both.std() == pytest.approx(statistics.stdev(both.values))
    assert both.std(ddof=0) == pytest.approx(statistics.pstdev(both.values))
    assert re.search(r"Whole class +12 +4 +4 +2 +2 +~ 1\.17", repr(both))
    assert re.search(r"Mei +3 +1 +1 +0 +1 +~ 1\.33", repr(both))
    assert tallies(tuesday + HITS.observe({1: 5})) == {"mei": {3: 1}, "Sam": {2: 1}}
    assert "19 real and simulated rolls" in (monday + HITS.simulate(10)).to_svg()
    with pytest.raises(ValueError, match="different distributions"):
        monday + bm.odds(3, 2).hits.observe([1])
    with pytest.raises(ValueError, match="at least 2 rolls"):
        HITS.observe([1]).std()


NAMES = ["=1+1", "+44", "-x", "@a", "007", "1", "Total", "N/A", "'t Hart", 'a "b", c;d', "李明", ""]


@pytest.mark.parametrize("ordered", [True, False])
@pytest.mark.parametrize(
    "outcomes",
    [[-1, 0, 2], [0.1, 1e-7], [Fraction(1, 3), Fraction(5, 2)], ["=a", "mean"], [(1, 2)]],
)
def test_a_saved_sample_reads_back_and_its_names_stay_text(outcomes, ordered):
    exact = bm.Distribution(outcomes)
    rolls = [(name, outcomes[at % len(outcomes)]) for at, name in enumerate(NAMES * 2)]
    sample = sample_of(exact, rolls if ordered else Counter(rolls), "real")
    sample.to_csv("out.csv")
    again = exact.read_csv("out.csv")
    assert (again.counts, tallies(again)) == (sample.counts, tallies(sample))
    assert [*again.groups] == NAMES[:-1]
    assert not ordered or again.values == sample.values
    text = Path("out.csv").read_text("utf-8")
    assert text.startswith("\ufeff")
    cells = [
        c for row in csv.reader(text[1:].splitlines(), quoting=csv.QUOTE_NONNUMERIC) for c in row
    ]
    assert not [cell for cell in cells if isinstance(cell, str) and re.match(r"[=+@\d-]", cell)]


def test_a_file_that_could_not_be_read_back_is_not_written(monkeypatch):
    monkeypatch.setattr("bm_widget.probability.roll_files.MAX_BYTES", 100)
    with pytest.raises(ValueError, match="Save only their counts"):
        HITS.simulate(100).to_csv("out.csv")
    assert not Path("out.csv").exists()


PIECES = [*'0123,,,;\n\n\n"-', "Name", "Hits", "Count", "Roll", "Total", "Mei", "Roll 1"]


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from([None, *LAYOUTS]))
def test_any_file_gives_rolls_or_a_refusal(pieces, layout):
    with suppress(bm.FileFormatError, AmbiguousRollsError):
        assert len(read("".join(pieces), layout=layout))
