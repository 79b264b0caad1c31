"""Pasted text and pandas columns are read rightly, or refused with how to choose."""

import re
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bm_widget as bm

D6 = bm.Distribution(range(1, 7))
HITS = bm.odds(3, 3).hits
FACES = bm.Distribution({"skull": 3, "shield": 1, "blank": 2})
TALLY_OF_30 = "1\t4\n2\t6\n3\t5\n4\t3\n5\t6\n6\t6"


@pytest.mark.parametrize(
    "text",
    [
        "0\t5\n1\t4\n2\t2\n3\t1",
        "0: 5\r\n1: 4\r\n2: 2\r\n3: 1\r\n",
        "3 = 1\n2 = 2\n1 = 4\n0 = 5",
        "0,5\n1,4\n2,2\n3,1\n4,0",
        "0;5\n1;4\n2;2\n3;1\n4;",
        "Hits,Count\n0,5\n1,4\n2,2\n3,1\nTotal,12",
        "Number of hits\tTimes rolled\n2\t2\n0\t5\n3\t1\n1\t4",
        "Count\tHits\n5\t0\n4\t1\n2\t2\n1\t3",
        "Treffer;Anzahl\n0;5\n1;4\n2;2\n3;1",
        "outcome count\n0 3\n1 4\n2 2\n3 1\n0 2",
        "0 1 2 3\n5 4 2 1",
    ],
)
def test_a_tally_is_read_as_one(text):
    assert HITS.observe(text).counts == {0: 5, 1: 4, 2: 2, 3: 1}


@pytest.mark.parametrize(
    "text",
    [
        "1. 0\n2. 1\n3. 0\n4. 2",
        "1) 0 2) 1 3) 0 4) 2",
        "(1) 0, (2) 1, (3) 0, (4) 2",
        "Hits\n1. 0 1\n2. 0 2",
        "1\t0\n2\t1\n3\t0\n4\t2",
        "1: 0\n2: 1\n3: 0\n4: 2",
        "Roll,Hits\n0,0\n1,1\n2,0\n3,2",
        "Hits,Roll\n0,1\n1,2\n0,3\n2,4",
        "Roll,Hits\n,0\n2,1\n3,0\n4,2",
        "\t0\n\t1\n\t0\n\t2",
        "hits\n0\n1\n0\n2",
        "0. 1. 0. 2.",
        "0 1\n0 2",
        "0 1 0\n2",
        "0,1,0,2",
    ],
)
def test_a_list_is_read_without_its_numbers(text):
    assert HITS.observe(text).values == [0, 1, 0, 2]


def test_named_faces_and_decimal_commas():
    assert FACES.observe("Skull 36\nblank 18").counts == {"skull": 36, "shield": 0, "blank": 18}
    assert FACES.observe("1. skull\n2. blank").values == ["skull", "blank"]
    assert D6.observe("1,0\n6,0\n6,0").values == [1, 6, 6]  # No face is 0.
    assert HITS.observe("1. 0\n2. 1\n3. 0").values == [0, 1, 0]
    assert HITS.observe("1,0").values == [1, 0]


def test_a_refusal_names_each_reading_and_its_advice_works():
    readings = "a tally of 30 rolls, a numbered list of 6 rolls or a plain list of 12 rolls"
    with pytest.raises(ValueError, match=readings) as refusal:
        D6.observe(TALLY_OF_30)
    headings = re.findall('"(.*?)"', str(refusal.value))
    texts = [*(f"{heading}\n{TALLY_OF_30}" for heading in headings), TALLY_OF_30.replace("\n", " ")]
    assert [len(D6.observe(text)) for text in texts] == [30, 6, 12]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,0\n2,0\n0,0", "3 numbers with decimal commas, or 6 .* write 1.0.* write 1 0"),
        ("1,0; 2,0", "2 numbers with decimal commas"),
        ("0,3\n1,2\n2,2\n3,1", "a tally of 8 rolls"),
        ("0 1 2 3\n3 2 2 1", "a tally across the page of 8 rolls or a plain list"),
        ("3 0\n2 1\n2 2\n1 3", "a counts-first tally of 8 rolls"),
        ("1 0 0\n2 1 0\n3 0 2", "a numbered list of 6 rolls or a plain list of 9"),
        ("1 2\n3 9", "a tally of 11 rolls or a list with a typing mistake"),
        ("Zoë\tOmar\n0\t1\n1\t0\n2\t3", "Remove the line"),
        ("two\n1\n2", "Roll 1 is 'two'"),
        ("1. 0\n2. 1.", "numbered list, but 1 comes after 2"),
        ("Hits,Count\n,5\n1,4", "row 2, column 1 .* is ''"),
        ("Roll,Hits\nabout 1,0\n2,1", "begins with its number"),
        ("hits count\n0 5\n7 2", "row 3, column 1 .* is '7'"),
        ("hits count\n0 5\n1 2.5", "'2.5', which is not a count"),
        ("hits count\n0 9000000\n1 9000000", "limit is 10,000,000 rolls"),
    ],
)
def test_text_that_could_be_misread_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        HITS.observe(text)


@settings(derandomize=True)
@given(st.lists(st.integers(0, 9), min_size=6, max_size=6), st.sampled_from(["\t", ",", ";", ": "]))
def test_no_tally_is_read_as_anything_else(counts, separator):
    tally = dict(enumerate(counts, 1))
    text = "\n".join(f"{face}{separator}{count}" for face, count in tally.items())
    if sum(counts):
        assert D6.observe(f"face count\n{text}").counts == tally
        assert max(counts) <= 6 or D6.observe(text).counts == tally
    if min(counts) and max(counts) <= 6:
        with pytest.raises(ValueError, match=f"a tally of {sum(counts)} rolls"):
            D6.observe(text)


def test_the_lab_reads_text_in_the_same_way():
    lab = bm.DiceLab()
    lab.record("0\t5\n1\t4\n2\t2\n3\t1")
    with pytest.raises(ValueError, match="decimal commas"):
        lab.record("1,0\n2,0\n0,0")
    assert lab.tally.counts == {0: 5, 1: 4, 2: 2, 3: 1}


TABLE = pd.DataFrame({"face": [6, 1, 3, 4]})
READERS = [bm.Distribution, lambda given: bm.Distribution(D6.observe(given).counts)]


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    "column",
    [
        pd.Series([1, None, 3, 4]).dropna(),
        pd.Series([None, 1, 3, 4], dtype="Int64").dropna(),
        pd.concat([pd.Series([1, 3]), pd.Series([4])]),
        TABLE[TABLE.face < 6].face,
        TABLE.sort_values("face").face.head(3),
        pd.Series([1, 3, 4]).value_counts(),
        TABLE.face[1:].value_counts().reset_index().set_index("face")["count"],
    ],
)
def test_a_column_may_have_rows_dropped_or_moved(read, column):
    assert read(column) == bm.Distribution([1, 3, 4])


@pytest.mark.parametrize("read", READERS)
def test_row_numbers_are_never_taken_for_outcomes(read):
    table = pd.Series([1, 2, 2, 2, 3, 3], name="face").value_counts().reset_index()
    for counts in (table["count"], table.sort_values("face")["count"]):
        with pytest.raises(ValueError, match="row numbers in place of outcomes"):
            read(counts)
    for weights in ({1: 4, 3: 2, 5: 6}, {1: 0.5, 2: 0.5}):
        with pytest.raises(ValueError, match="could be read two ways"):
            read(pd.Series(weights))


def test_value_counts_may_start_at_zero():
    counts = pd.Series([0, 1, 1, 1, 2, 2]).value_counts()
    for series in (counts, counts.sort_index()):
        assert HITS.observe(series).counts == {0: 1, 1: 3, 2: 2, 3: 0}


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from([*'0129.,;:=) \t\n\n"', "hits", "roll", "count", "total"])))
def test_any_text_gives_rolls_or_a_refusal(pieces):
    with suppress(ValueError):
        assert len(HITS.observe("".join(pieces)))
