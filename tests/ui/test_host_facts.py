"""What Colab, VS Code and kernels without threads ask of a widget, where no browser is needed."""

import re
import sys
import threading
from types import SimpleNamespace

import pytest
from IPython.core.formatters import DisplayFormatter

import bm_widget as bm

from helpers import Browser, strictly

VIEW = "application/vnd.jupyter.widget-view+json"
BIG_SEED = 2**80
STEP = ("step", {})
PLAY = ("play", {"seats": {"imperial": "human", "chaos": "greedy"}})
SHOWN = {
    "game": (lambda: bm.Game(chaos="greedy", seed=BIG_SEED), STEP),
    "campaign": (lambda: bm.Campaign(seed=BIG_SEED), STEP),
    "dice lab": (lambda: bm.DiceLab(20, 20, seed=BIG_SEED), ("roll", {"rolls": 100})),
    "editor": (lambda: bm.Scenario({"c7": "archers", "e7": "orcs"}).edit(), PLAY),
}


@pytest.fixture(params=SHOWN)
def shown(request):
    """A way to make something that displays as a widget, and a command that changes it."""
    return SHOWN[request.param]


def test_colab_gets_the_metadata_that_names_its_widget_manager(shown, monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    _, metadata = DisplayFormatter().format(shown[0]())
    assert metadata[VIEW] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}


def test_a_host_without_widgets_gets_a_picture_and_text(shown):
    data, _ = DisplayFormatter().format(shown[0]())
    assert VIEW in data
    assert data["image/svg+xml"].startswith("<svg")
    assert re.search("units|[Tt]urn|dice", data["text/plain"])


def test_all_that_is_sent_is_strict_json_with_no_binary_buffer(shown):
    make, (command, fields) = shown
    browser, sent = Browser(make()), []
    strictly(browser.board.get_state())
    hear = browser.board.comm.send
    browser.board.comm.send = lambda data, buffers=None: (sent.append((data, buffers)), hear(data))
    assert browser.send(command, **fields) == {"id": "1"}
    assert {data["method"] for data, _ in sent} == {"update", "custom"}
    for data, buffers in sent:
        strictly(data)
        assert not buffers


def test_no_thread_is_started(shown, monkeypatch):
    started = []
    monkeypatch.setattr(threading.Thread, "start", lambda thread: started.append(thread))
    make, (command, fields) = shown
    assert Browser(make()).send(command, **fields) == {"id": "1"}
    assert started == []


def test_a_command_may_come_on_another_thread(shown):
    make, (command, fields) = shown
    browser = Browser(make())
    before = dict(browser.state)
    handler = threading.Thread(target=browser.send, args=[command], kwargs=fields)
    handler.start()
    handler.join()
    assert browser.messages[-1]["content"] == {"id": "1"}
    assert browser.state != before
