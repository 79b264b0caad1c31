"""A guest's page and a pupil's page, with the host in JupyterLab or behind nginx."""

import re
import subprocess
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from guests import until
from playwright.sync_api import expect
from test_axe import AUDIT, axe  # noqa: F401
from test_keys_and_touch import Finger

import bm_widget as bm

from jupyter_lab import PANEL, BoardView, free_port
from needs import need_program

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
UNITS = {"c7": "orcs", "e7": "men-at-arms", "k7": "archers", "a1": "goblins"}
CARDS = ["orcs", "archers", "orcs", "orcs", "archers"]
SHOWS_ALL = "document.documentElement.scrollWidth <= innerWidth && visualViewport.scale === 1"


@pytest.fixture
def visit(shared_chromium):
    """Opens a link in a browser of its own, and fails on any error there."""
    errors = []

    def visit(url, **options):
        page = windows.enter_context(shared_chromium.new_context(**options)).new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda line: "Policy" in line.text and errors.append(line.text))
        page.goto(url)
        wait_for_connection(page)
        return page

    with ExitStack() as windows:
        yield visit
    assert errors == []


def wait_for_connection(page, state="open"):
    expect(page.locator(".bm-connection")).to_have_attribute(
        "data-connection", state, timeout=30_000
    )


def board_on(page):
    board = BoardView(page.locator(".bm-root:has(.bm-board)"))
    board.root.wait_for()
    return board


def test_a_friend_plays_through_a_busy_kernel_a_reload_an_undo_and_a_restart(lab, visit):
    cell = f"""import bm_widget as bm
game = bm.Game(bm.Scenario({UNITS}), cards={CARDS}, seed=0, autosave="friend.json")
game.widget.speed = "instant"
game.invite("chaos")"""
    busy = "while not game.unit_at('d7'):\n    pass"
    with lab.notebook(cell, "game", busy, height=1100) as notebook:
        panel = notebook.run(0).locator(".bm-invitation")
        notebook.run(1)
        url, host = panel.get_by_role("link").inner_text(), board_on(notebook.page)
        expect(panel).to_contain_text("Only this computer can open this link")
        expect(panel.get_by_role("img", name="QR code")).to_be_visible()
        page = visit(url)
        guest = board_on(page)
        page.get_by_label("Your name").fill("<i>Sam</i>")
        page.keyboard.press("Enter")
        expect(panel).to_contain_text("1 connected: <i>Sam</i>")
        expect(host.root).to_contain_text("Chaos (to play): <i>Sam</i>")

        notebook.run(2, wait=False)
        notebook.page.wait_for_function(f"{PANEL}.sessionContext.session.kernel.status === 'busy'")
        guest.order("c7", "d7")
        expect(host.unit("d7")).to_be_visible()
        notebook.wait_for_kernel()
        guest.press("End turn")
        host.order("k7", "k8")

        page.reload()
        expect(guest.unit("k8")).to_be_visible()
        expect(guest.root).to_contain_text("Imperial (to play): HostChaos: <i>Sam</i>")
        guest.button("Undo").click()
        host.press("Allow")
        expect(guest.unit("k7")).to_be_visible()
        expect(guest.prompt).to_contain_text("Chaos to play")

        # Whatever a notebook can be saved with: its outputs, and its widgets' state.
        state = "ipywidgets.Widget.get_manager_state()"
        stored = notebook.execute(f"import ipywidgets; print({state})")
        stored += notebook.page.evaluate(f"JSON.stringify({PANEL}.model.toJSON())")
        assert "Only this computer" in stored
        assert url.split("/")[-2] not in stored

        notebook.restart_kernel()
        wait_for_connection(page, "lost")
        notebook.run(0)
        expect(panel.get_by_role("link")).to_have_text(url)
        wait_for_connection(page)
        guest.press("End turn")
        assert notebook.value("[game.turn, game.unit_at('d7').kind]") == [2, "orcs"]

        panel.get_by_role("button", name="Withdraw").dblclick()
        expect(panel.get_by_role("link")).to_be_visible()
        BoardView(panel).new_gesture()
        panel.get_by_role("button", name="Yes, withdraw").click()
        expect(page.get_by_text("The host has withdrawn this link.")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_guest_plays_by_touch_on_a_phone(visit, axe, scheme):  # noqa: F811
    game = bm.Game(bm.Scenario(UNITS), cards=CARDS, seed=0, force={"skulls": [1], "shields": [0]})
    page = visit(game.invite("chaos").url, color_scheme=scheme, **PHONE)
    board = board_on(page)
    finger = Finger(SimpleNamespace(page=page), board)
    expect(board.root.and_(page.locator(".bm-dark"))).to_have_count(int(scheme == "dark"))
    finger.play("c7", "d7")
    finger.rest_on("e7")
    expect(board.details).to_contain_text("Destroys the target")
    assert page.evaluate(SHOWS_ALL)
    page.evaluate(axe)
    assert page.locator("body").evaluate(AUDIT) == []
    finger.play("e7")
    finger.play(board.button("End turn"))
    game.end_turn()
    expect(board.prompt).to_contain_text("Chaos to play")
    board.settle()
    board.hex("d7").scroll_into_view_if_needed()
    with board.changing():
        finger.drag(board.hex("d7"), board.hex("c7"))
    assert (game.unit_at("c7").kind, game.unit_at("e7").wounds) == ("orcs", 1)


def test_a_pupil_on_a_phone_fills_the_teachers_chart(lab, visit, axe):  # noqa: F811
    cell = "import bm_widget as bm; dice = bm.DiceLab(guessing=True); link = dice.invite(); dice"
    with lab.notebook(cell, height=1200) as notebook:
        output = notebook.run(0)
        teacher = BoardView(output.locator(".bm-lab"))
        page = visit(output.locator(".bm-invitation a").inner_text(), **PHONE)
        pupil = BoardView(page.locator(".bm-pupil"))
        page.get_by_label("Your name").fill("<i>Zoë</i>")
        pupil.button("Join").tap()
        page.get_by_label("Your guess").fill("2/5")
        pupil.button("Guess").tap()
        expect(pupil.root).to_contain_text("Your guess is 40%.")
        for outcome in "1133":
            pupil.button(outcome).tap()
        pupil.button("Take back one").tap()
        page.get_by_label("Several rolls").fill("0 9")
        pupil.button("Add").tap()
        expect(page.locator(".bm-notice")).to_contain_text("9")
        page.get_by_label("Several rolls").fill("0 2")
        pupil.new_gesture()
        pupil.button("Add").tap()
        expect(teacher.root.locator(".bm-results")).to_have_attribute("data-tallied", "5")
        expect(teacher.root).to_contain_text("1 guess from the class")
        assert page.evaluate(SHOWS_ALL)
        page.evaluate(axe)
        assert page.locator("body").evaluate(AUDIT) == []

        page.reload()
        expect(pupil.root).to_contain_text("1 1 3 0 2")
        teacher.root.get_by_label("Pupil", exact=True).select_option("<i>Zoë</i>")
        teacher.button("Remove their rolls").click()
        expect(pupil.root).to_contain_text("0 rolls counted")
        teacher.button("Undo: put back 5 rolls").click()
        expect(pupil.root).to_contain_text("5 rolls counted")


def test_what_a_pupil_taps_while_cut_off_is_counted_once(visit):
    dice = bm.DiceLab()
    page = visit(dice.invite().url, **PHONE)
    is_cut = False
    sockets = []

    def relay(socket):
        """While it is cut, commands still arrive, but their replies are lost."""
        server = socket.connect_to_server()
        server.on_message(lambda message: is_cut or socket.send(message))
        sockets.append(socket)

    page.route_web_socket(re.compile("socket"), relay)
    page.reload()
    pupil = BoardView(page.locator(".bm-pupil"))
    page.get_by_label("Your name").fill("Ann")
    pupil.button("Join").tap()
    pupil.button("1").tap()
    expect(pupil.root).to_contain_text("1 roll counted")
    is_cut = True
    pupil.button("2").tap()
    expect(pupil.root).to_contain_text("and 1 to send")
    sockets[-1].close()
    wait_for_connection(page, "lost")
    pupil.button("3").tap()
    is_cut = False
    sockets[-1].close()
    expect(pupil.root).to_contain_text("3 rolls counted", timeout=30_000)
    expect(pupil.root).not_to_contain_text("to send")
    assert dice.tally.values == [1, 2, 3]


NGINX = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp; access_log access.log;
    server {
        listen 127.0.0.1:PORT ssl;
        ssl_certificate site.pem; ssl_certificate_key site.pem;
        RECIPE
    }
}
"""


def test_the_manuals_recipe_works_behind_nginx_with_https_under_a_sub_path(visit, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/inviting.md").read_text("utf-8")
    public, private = free_port(), free_port()
    recipe = re.search(r"```nginx\n(.*?)```", manual, re.S)[1].replace("8765", str(private))
    (tmp_path / "nginx.conf").write_text(
        NGINX.replace("PORT", str(public)).replace("RECIPE", recipe)
    )
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout site.pem -out site.pem"
    subprocess.run([need_program("openssl"), *certificate.split()], cwd=tmp_path, check=True)
    command = [need_program("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]
    game = bm.Game(bm.Scenario(UNITS), cards=CARDS, seed=0)
    # Chromium takes any name under localhost for this computer, and the server must be told of it.
    link = game.invite("chaos", port=private, url=f"https://games.localhost:{public}/battle/")
    with subprocess.Popen(command) as nginx:
        try:
            until((tmp_path / "nginx.pid").exists)  # It is written once nginx is listening.
            page = visit(link.url.rstrip("/"), ignore_https_errors=True)
            board_on(page).order("c7", "d7")
            link.close()
            wait_for_connection(page, "withdrawn")
        finally:
            nginx.terminate()
    assert (page.url, game.unit_at("d7").kind) == (link.url, "orcs")
    assert link.url.split("/")[-2] not in "".join(log.read_text() for log in tmp_path.glob("*.log"))
