"""Real JupyterLab in real Chromium, for the browser tests and the benchmark."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
from playwright.sync_api import expect, sync_playwright

NO_BROWSER = (
    "No Chromium found. Install it (on Debian: apt-get install chromium), "
    "or set BM_CHROMIUM to the path of a Chromium or Chrome."
)
PANEL = "jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"
ROUTES = {
    "jupyterlab": "lab/workspaces/{name}/tree/{name}.ipynb",
    "notebook": "notebooks/{name}.ipynb",
}
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}
# A test may reload the page, stop its clock, restyle it, or change the theme or the layout.
PAGE_STATE = """[Date, window.axe, document.body.className, document.body.dataset.jpThemeName,
    jupyterapp.shell.mode, jupyterapp.shell.leftCollapsed, jupyterapp.shell.rightCollapsed]"""
REMEMBER_PAGE = f"() => {{ window.asLoaded = {PAGE_STATE} }}"
CLOSE_IF_UNCHANGED = f"""() => {{
    if (!window.asLoaded?.every((part, index) => part === {PAGE_STATE}[index])) return false;
    for (const widget of [...jupyterapp.shell.widgets("main")]) widget.dispose();
    return true;
}}"""

# A game with no seed draws six random bytes for one. With this, they are the same in every run.
REPEATABLE_SEEDS = """import os, random
os.urandom = lambda n, real=os.urandom, seeded=random.Random(0).randbytes: (
    seeded(n) if n == 6 else real(n)
)"""


def find_chromium():
    names = [os.environ.get("BM_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def open_chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


def stop_clock(page):
    """An animation then stays at its first entry, until `page.clock.resume()`."""
    # The false clock counts from zero, so it must jump past the age of a reused page.
    age = page.evaluate("performance.now() / 1000")
    page.clock.install()
    page.clock.pause_at(time.time() + age + 60)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(folder, port, module, *arguments):
    """Runs a Python module as a server, with its files under `folder`. Gives its address."""
    startup = folder / "ipython" / "profile_default" / "startup"
    startup.mkdir(parents=True, exist_ok=True)
    (startup / "seeds.py").write_text(REPEATABLE_SEEDS)
    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [sys.executable, "-m", module, *map(str, arguments)],
            cwd=folder,
            env=os.environ | _private_folders(folder),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        if not _starts_listening(server, port):
            raise RuntimeError(f"{module} did not start:\n{log.read_text()}")
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()


def _starts_listening(server, port):
    for _ in range(900):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return True
        if server.poll() is not None:
            break
        time.sleep(0.2)
    return False


@contextmanager
def open_lab(folder, browser=None, app="jupyterlab"):
    """JupyterLab or "notebook", with all its files under `folder`, and a browser to drive it."""
    folder = Path(folder)
    for name, values in SETTINGS.items():
        path = folder / "settings" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    root = folder / "notebooks"
    root.mkdir()
    port, token = free_port(), secrets.token_hex()
    arguments = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        "--ServerApp.port_retries=0",
        f"--IdentityProvider.token={token}",
        f"--ServerApp.root_dir={root}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--JupyterNotebookApp.expose_app_in_browser=True",
    ]
    with (
        serving(folder, port, app, *arguments) as url,
        nullcontext(browser) if browser else open_chromium() as browser,
    ):
        yield Lab(url, token, root, browser, ROUTES[app])


def write_notebook(path, cells):
    document = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(cell) for cell in cells],
        metadata={
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}
        },
    )
    nbformat.write(document, path)


def _private_folders(folder):
    return {
        "JUPYTERLAB_SETTINGS_DIR": str(folder / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(folder / "workspaces"),
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_DATA_DIR": str(folder / "data"),
        "JUPYTER_RUNTIME_DIR": str(folder / "runtime"),
        "IPYTHONDIR": str(folder / "ipython"),
        "XDG_CACHE_HOME": str(folder / "cache"),
        "XDG_CONFIG_HOME": str(folder / "config"),
        "XDG_STATE_HOME": str(folder / "state"),
    }


class Lab:
    def __init__(self, url, token, root, browser, route):
        self.url, self.token, self.root = url, token, root
        self.browser, self.route = browser, route
        self._idle = []

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"{self.url}/api/{path}", headers=headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return json.loads(response.read() or "null")

    @contextmanager
    def notebook(self, *cells, width=1366, height=768, **options):
        """A new notebook with these cells and a new kernel. None of the cells has been run.

        JupyterLab is slow to load, so a page that a test leaves as it found it serves the next.
        """
        shutil.rmtree(self.root.parent / "state", ignore_errors=True)  # Earlier recovery copies.
        name, size = secrets.token_hex(4), {"width": width, "height": height}
        write_notebook(self.root / f"{name}.ipynb", cells)
        may_share = not options and self.route == ROUTES["jupyterlab"]
        notebook = self._idle.pop() if may_share and self._idle else None
        is_reusable = False
        try:
            if notebook:
                notebook.resize(**size)
                notebook.open(f"{name}.ipynb")
            else:
                notebook = Notebook(self.browser.new_context(viewport=size, **options).new_page())
                notebook.page.goto(f"{self.url}/{self.route.format(name=name)}?token={self.token}")
                notebook.wait_for_kernel()
                notebook.page.evaluate(REMEMBER_PAGE)
            yield notebook
            is_reusable = may_share and notebook.page.evaluate(CLOSE_IF_UNCHANGED)
        finally:
            if is_reusable:
                notebook.page.mouse.move(0, 0)
                self._idle.append(notebook)
            elif notebook:
                notebook.page.context.close()
            for session in self.api("sessions"):
                self.api(f"sessions/{session['id']}", "DELETE")


class Notebook:
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))

    def open(self, name):
        self.errors.clear()
        self.command("docmanager:open", {"path": name}, wait=False)
        self.page.wait_for_function(f"name => {PANEL}?.context?.path === name", arg=name)
        self.wait_for_kernel()

    def resize(self, width, height):
        """Resize the window, and wait for JupyterLab, which lays out its panels a frame later."""
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.wait_for_function(
            """([width, height]) => {
                const { right, bottom } = document.querySelector("#jp-bottom-panel")
                    .getBoundingClientRect();
                return Math.round(right) === width && Math.round(bottom) === height;
            }""",
            arg=[width, height],
        )

    def wait_for_kernel(self):
        self.page.wait_for_function(
            f"""() => window.jupyterapp && {PANEL}?.isRevealed
                && {PANEL}.sessionContext?.session?.kernel?.status === "idle"
                && {KERNEL}.connectionStatus === "connected"
                && !document.querySelector("#jupyterlab-splash")""",
            timeout=120_000,
        )

    def restart_kernel(self):
        self.page.evaluate(f"() => {KERNEL}.restart()")
        self.wait_for_kernel()

    def command(self, name, arguments=None, wait=True):
        call = "jupyterapp.commands.execute(name, args)"
        self.page.evaluate(
            f"async ([name, args]) => {{ {'await' if wait else ''} {call} }}",
            [name, arguments or {}],
        )

    def run(self, index, wait=True):
        """Run a cell, and give its output area."""
        self.page.evaluate(f"index => {{ {PANEL}.content.activeCellIndex = index }}", index)
        self.command("notebook:run-cell", wait=wait)
        return self.page.locator(".jp-Cell").nth(index).locator(".jp-OutputArea")

    def execute(self, code):
        """Run code in the kernel with no cell, and give what it prints."""
        outputs = self.page.evaluate(
            f"""async code => {{
                const outputs = [];
                const future = {KERNEL}.requestExecute({{ code, store_history: false }});
                future.onIOPub = message => outputs.push(message.content);
                await future.done;
                return outputs;
            }}""",
            code,
        )
        for output in outputs:
            if "ename" in output:
                raise RuntimeError(f"{output['ename']}: {output['evalue']}")
        return "".join(output.get("text", "") for output in outputs)

    def value(self, expression):
        return json.loads(self.execute(f"import json; print(json.dumps({expression}))"))

    def board(self, index=0):
        board = BoardView(self.page.locator(".bm-root").nth(index))
        board.root.wait_for(timeout=60_000)
        board.root.scroll_into_view_if_needed()
        return board


class BoardView:
    """One board on the page, as a player sees it."""

    def __init__(self, root):
        self.root = root
        self.prompt = root.locator(".bm-prompt")
        self.details = root.locator(".bm-inspector")
        self.card = root.locator(".bm-card")
        self.log = root.get_by_role("log")

    def hex(self, name):
        return self.root.locator(f'[data-hex="{name}"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def unit(self, hex):
        return self.root.locator(f'[data-piece^="unit "][data-at="{hex}"]')

    def marked(self, mark):
        marks = self.root.locator(f'[data-mark="{mark}"]')
        return sorted(marks.evaluate_all("marks => marks.map(mark => mark.dataset.at)"))

    def units(self):
        """The kind of unit drawn on each hex."""
        return dict(
            self.root.locator('[data-piece^="unit "]').evaluate_all(
                "units => units.map(unit => [unit.dataset.at, unit.dataset.piece.slice(5)])"
            )
        )

    @contextmanager
    def changing(self, watch=True):
        """Wait for the kernel's answer to what the block does, and for the board to play it out."""
        before = self.root.get_attribute("data-revision")
        self.new_gesture()
        yield
        expect(self.root).not_to_have_attribute("data-revision", before, timeout=30_000)
        if watch:
            self.settle()
        self.new_gesture()

    def new_gesture(self):
        """The next press is not the rest of a double click. A key between them saves a pause."""
        self.root.dispatch_event("keydown", {"key": "Shift"})

    def settle(self):
        expect(self.root).to_have_attribute("data-playing", "false", timeout=60_000)

    def order(self, origin, target):
        self.hex(origin).click()
        with self.changing():
            self.hex(target).click()

    def press(self, name):
        with self.changing():
            self.button(name).first.click()
