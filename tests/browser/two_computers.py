"""A whole battle with hands between two browsers in two network namespaces.

test_two_computers.py runs this in a network namespace of its own, which stands for the host's
computer. It makes a second for the guest's, and joins the two with a virtual cable. So nothing here
touches, or can reach, the real machine's network. Give a scenario's name to play that in full.
"""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Error, expect, sync_playwright

from jupyter_lab import BoardView, find_chromium, open_lab

HOST, GUEST = "192.168.77.1", "192.168.77.2"
SKIRMISH = """bm.Scenario({
    "c7": "imperial knights", "c8": "archers", "f7": "chaos warriors", "f8": "orcs",
})"""


def run(command):
    subprocess.run(command.split(), check=True)


@contextmanager
def guests_computer(folder):
    """Gives a program that starts Chromium there."""
    command = ["unshare", "--net", "sh", "-c", "echo; read line"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()  # The namespace exists now, and lasts until its input is closed.
        there = f"nsenter --target {holder.pid} --net"
        run("ip link set lo up")
        run(f"ip link add cable type veth peer name cable netns {holder.pid}")
        for where, address in [("", HOST), (there, GUEST)]:
            run(f"{where} ip address add {address}/24 dev cable")
            run(f"{where} ip link set cable up")
        launcher = folder / "chromium"
        launcher.write_text(f'#!/bin/sh\nexec {there} {find_chromium()} "$@"\n')
        launcher.chmod(0o700)
        yield launcher


def click(board, verb, origin, target):
    with board.changing():
        if origin and board.marked("selected") != [origin]:
            board.hex(origin).click()
        if target:
            board.hex(target).click()
        else:
            board.prompt.get_by_role("button", name=verb).click()


def connection(page, state):
    notice = page.locator(".bm-connection")
    expect(notice).to_have_attribute("data-connection", state, timeout=60_000)


def play(notebook, page):
    notebook.run(0)
    local_url = notebook.value("game.invite('chaos').url")
    try:
        page.goto(local_url.replace("127.0.0.1", HOST))
    except Error as error:
        print(f"Before it was widened: {error.message.split()[1]}")
    url = notebook.run(1).locator(".bm-invitation a").inner_text()
    assert url.startswith(f"http://{HOST}:")
    page = page.context.new_page()
    page.goto(url)
    boards = {"imperial": notebook.board(), "chaos": BoardView(page.locator("section.bm-root"))}
    guest = boards["chaos"]
    guest.button("Settings").click()
    guest.root.get_by_label("Speed").select_option("instant")
    page.keyboard.press("Escape")

    clicks, cuts_due, is_cut = 0, ["imperial", "chaos"], False
    hands = {side: set() for side in boards}  # Whose cards each board has ever shown.
    while state := notebook.value("state()"):
        side, revision, turn, *action = state
        if is_cut and side == "chaos":  # The host has played on alone.
            connection(page, "lost")
            run("ip link set cable up")
            is_cut = False
        if side == "chaos":
            connection(page, "open")
        expect(boards[side].root).to_have_attribute("data-revision", str(revision), timeout=30_000)
        for each, board in boards.items():
            cards = board.root.locator(".bm-hand-card")
            hands[each].update(cards.evaluate_all("all => all.map(card => card.dataset.side)"))
        if turn > 1 and cuts_due[:1] == [side] == ["imperial"]:
            run("ip link set cable down")
            is_cut = True
            cuts_due.pop(0)
        if cuts_due == [side] and action[0] == "end turn":  # Cut with a click on its way.
            run("ip link set cable down")
            guest.button("End turn").click()
            connection(page, "lost")
            assert notebook.value("game.turn") == turn
            run("ip link set cable up")
            connection(page, "open")
            assert notebook.value("game._match.revision") - revision in (0, 1)
            clicks += notebook.value("game._match.revision") - revision
            cuts_due.pop()
        else:
            click(boards[side], *action)
            clicks += 1

    assert cuts_due == []
    assert hands == {side: {side} for side in boards}
    if is_cut:
        run("ip link set cable up")
    for board in boards.values():
        expect(board.root.locator(".bm-victory")).to_be_visible(timeout=60_000)
    assert guest.units() == boards["imperial"].units()
    # Greedy against itself, with the same seed and no network, is the battle that was clicked.
    notebook.execute("alone = new_game(); alone.play()")
    assert notebook.value("[*map(str, game.log)] == [*map(str, alone.log)]")
    print(f"{notebook.value('str(game.outcome)')} It took {clicks} clicks.")


def main(scenario):
    first = f"""import bm_widget as bm
new_game = lambda: bm.Game({scenario}, modules=["hands"], seed=2)
game = new_game(); game.widget.speed = "instant"
def state():
    if hint := game.to_act and game.hint("greedy"):
        return game.to_act, game._match.revision, game.turn, hint.verb, hint.origin, hint.target
game"""
    with (
        tempfile.TemporaryDirectory() as folder,
        guests_computer(Path(folder)) as launcher,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium()) as at_home,
        playwright.chromium.launch(executable_path=launcher) as away,
        open_lab(folder, at_home) as lab,
        lab.notebook(first, 'game.invite("chaos", host="0.0.0.0")', height=1100) as notebook,
    ):
        play(notebook, away.new_context().new_page())


if __name__ == "__main__":
    main(repr(sys.argv[1]) if sys.argv[1:] else SKIRMISH)
