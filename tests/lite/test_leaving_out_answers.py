"""What pupils get of a teacher's notebook, and how the welcome page lists it."""

import json

import nbformat
import pytest
from committed import FOLDER
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from bm_widget.lite.notebooks import GAMES, for_pupils, game_notebook
from bm_widget.lite.welcome import welcome_page

WIDGET = "application/vnd.jupyter.widget-view+json"


def text(source, *tags, **more):
    return new_markdown_cell(source, metadata={"tags": [*tags]}, **more)


def code(source, *tags, shows=None):
    outputs = [new_output("display_data", shows)] if shows else []
    return new_code_cell(source, metadata={"tags": [*tags]}, outputs=outputs)


def picture(content):
    attachments = {"1.png": {"image/png": content}}
    return new_markdown_cell(
        "![](attachment:1.png)", attachments=attachments, metadata={"drawn_from": "0"}
    )


@pytest.fixture
def published(tmp_path):
    def published(*cells, answers=False, **metadata):
        nbformat.write(new_notebook(cells=[*cells], metadata=metadata), tmp_path / "week.ipynb")
        notebook = for_pupils(tmp_path / "week.ipynb", answers)
        nbformat.validate(notebook)
        return json.dumps(notebook)

    return published


SECRETS = [
    [text("SECRET", "answer")],
    [text("SECRET", "Teacher")],
    [code("SECRET", "answer"), picture("SECRET")],
    [code("KEPT", "answer-output", shows={"text/plain": "SECRET"}), picture("SECRET")],
    [text("## Answers"), code("SECRET"), picture("SECRET"), text("### 1\nSECRET")],
    [text("## Answers\n```py\n# A comment\n```\nSECRET")],
    [text("KEPT\n\n## Answers\nSECRET"), code("SECRET")],
    [text("Answers\n-------\nSECRET")],
    [text("KEPT\n## Answers\n![](attachment:a)", attachments={"a": {"image/png": "SECRET"}})],
    *(
        [text(f"## {heading}\nSECRET")]
        for heading in (
            *("ANSWERS:", "6. **Answers**", "Answer key", "Answers to part 2", "Solution 3"),
            *("For the teacher", "Teacher's notes", "Note for teachers", "Worked solutions"),
        )
    ),
]


@pytest.mark.parametrize("cells", SECRETS)
def test_an_answer_is_left_out_unless_asked_for(published, cells):
    whole = [text("# Week 3"), *cells, text("## Homework"), code("LAST")]
    pupils = published(*whole)
    assert "SECRET" not in pupils
    assert all(words in pupils for words in ("Week 3", "Homework", "LAST"))
    assert ("KEPT" in pupils) == ("KEPT" in str(cells))
    assert published(*whole, answers=True).count("SECRET") == str(cells).count("SECRET")


@pytest.mark.parametrize(
    "source", ["## Answer these", "## Your answers", "The answers", "```\n# Answers\n```"]
)
def test_other_text_charts_and_pictures_stay(published, source):
    chart = code("odds", shows={"text/html": "CHART"})
    pupils = published(text(f"{source}\nWORDS"), chart, picture("PICTURE"))
    assert all(words in pupils for words in ("WORDS", "CHART", "PICTURE"))


@pytest.mark.parametrize("answers", [False, True])
def test_what_the_teacher_did_in_a_widget_is_never_published(published, answers):
    lab = code("lab", shows={WIDGET: {"model_id": "1"}, "text/plain": "SECRET"})
    assert "SECRET" not in published(lab, answers=answers, widgets={"state": "SECRET"})


@pytest.mark.parametrize("lesson", sorted(FOLDER.glob("lesson-*.ipynb")), ids=lambda p: p.stem)
def test_a_lesson_loses_its_answers(lesson):
    whole, pupils = (json.dumps(for_pupils(lesson, answers)) for answers in (True, False))
    assert "# Answers" in whole
    assert not any(words in pupils for words in ("# Answers", "the teacher", "assert "))


def test_the_welcome_page_links_each_notebook_by_its_title_as_text():
    notebooks = {name: game_notebook(name) for name in GAMES} | {
        "a&b #1.ipynb": new_notebook(cells=[text("# Is 3 < 4?\n\n*Ten <i>minutes.*")]),
        "bare.ipynb": new_notebook(),
    }
    page = welcome_page(notebooks)
    assert 'path=a%26b%20%231.ipynb">Is 3 &lt; 4?</a><p>Ten &lt;i&gt;minutes.</p>' in page
    assert 'path=bare.ipynb">bare</a>' in page
    assert 'path=tutorial.ipynb">The tutorial</a>' in page
