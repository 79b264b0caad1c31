"""Firefox and WebKitGTK, through Selenium. Playwright drives only its own builds of those two."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from jupyter_lab import KERNEL, PANEL
from needs import need, need_program

WIDTH, HEIGHT = 1366, 1000
NOTE_ERRORS = """window.errors = [];
addEventListener("error", event => errors.push(`${event.filename} ${event.message}`));
addEventListener("unhandledrejection", ({ reason: r }) => errors.push(`${r} ${r?.stack}`));"""


@contextmanager
def open_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or need_program("firefox-esr")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(need_program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield Page(driver)


@contextmanager
def open_webkit():
    """It has no headless mode, so it gets a screen of its own."""
    options = webdriver.WebKitGTKOptions()
    browser = next(Path("/usr").glob("lib*/**/webkit2gtk-*/MiniBrowser"), None)
    options.binary_location = str(need(browser, "This test needs Debian's webkit2gtk-driver."))
    options.add_argument("--automation")
    screen = [need_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            env = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
            env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # With no GPU, it is very slow.
            service = webdriver.WebKitGTKService(need_program("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(options, service) as driver:
                yield Page(driver)
        finally:
            xvfb.terminate()


class Page:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(WIDTH, HEIGHT)
        driver.set_script_timeout(120)

    def until(self, condition, seconds=30):
        ignored = [StaleElementReferenceException]
        return WebDriverWait(self.driver, seconds, 0.05, ignored).until(lambda _: condition())

    def js(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def open(self, url):
        self.driver.get(url)
        self.js(NOTE_ERRORS)

    def open_notebook(self, lab, name):
        self.open(f"{lab.url}/{lab.route.format(name=name)}?token={lab.token}")
        is_ready = f"""return window.jupyterapp && {PANEL}?.isRevealed
            && {PANEL}.sessionContext?.session?.kernel?.status === "idle"
            && !document.querySelector("#jupyterlab-splash")"""
        self.until(lambda: self.js(is_ready), 120)

    def run(self, index):
        """Run a notebook's cell, and give the widget that it shows."""
        self.js(f"{PANEL}.content.activeCellIndex = {index}")
        self.js("return jupyterapp.commands.execute('notebook:run-cell').then(() => null)")
        return self.widget(f".jp-Cell[data-windowed-list-index='{index}'] .bm-root")

    def value(self, expression):
        """What the kernel prints for it."""
        script = f"""let text = "";
            const future = {KERNEL}.requestExecute({{ code: arguments[0] }});
            future.onIOPub = message => {{ text += message.content.text ?? "" }};
            return future.done.then(() => text.trim());"""
        return self.js(script, f"print({expression})")

    def widget(self, selector=".bm-root"):
        root = self.until(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), 60)[0]
        self.js("arguments[0].scrollIntoView()", root)
        return Widget(self, selector)


class Widget:
    """One of ours on a page. It is used through real mouse and key events."""

    def __init__(self, page, selector):
        self.page, self._selector = page, selector

    def all(self, selector=""):
        return self.page.driver.find_elements(By.CSS_SELECTOR, f"{self._selector} {selector}")

    def find(self, selector=""):
        return self.page.until(lambda: self.all(selector))[0]

    def hex(self, name):
        return self.find(f'[data-hex="{name}"]')

    def button(self, name):
        script = """return [...arguments[0].querySelectorAll("button:enabled")].find(
            each => [each.ariaLabel, each.innerText.trim(), each.title].includes(arguments[1]))"""
        return self.page.until(lambda: self.page.js(script, self.find(), name))

    def field(self, label):
        script = """return [...arguments[0].querySelectorAll("input, select, textarea")].find(
            each => (each.ariaLabel ?? each.labels[0]?.innerText ?? "").startsWith(arguments[1]))"""
        return self.page.until(lambda: self.page.js(script, self.find(), label))

    def shows(self, text):
        self.page.until(lambda: text in self.find().get_property("textContent"))

    def has_units(self, units):
        script = """return Object.fromEntries(
            [...arguments[0].querySelectorAll('[data-piece^="unit "]')].map(
                unit => [unit.dataset.at, unit.dataset.piece.slice(5)]))"""
        self.page.until(lambda: self.page.js(script, self.find()) == units)

    def mouse(self, element):
        """A new gesture, over that element. A key tells the board that it is no double click."""
        script = """arguments[0].dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" }));
            arguments[1].scrollIntoView({ block: "nearest" })"""
        self.page.js(script, self.find(), element)
        return ActionChains(self.page.driver, duration=30).move_to_element(element)

    def click(self, element):
        self.mouse(element).click().perform()

    def drag(self, element, *hexes):
        mouse = self.mouse(element).click_and_hold()
        for hex in hexes:
            mouse.move_to_element(self.hex(hex))
        mouse.release().perform()

    def keys(self, *keys):
        ActionChains(self.page.driver).send_keys(*keys).perform()

    @contextmanager
    def changing(self):
        """Wait for the kernel's answer to what the block does, and for the board to play it out."""
        before = self.find().get_attribute("data-revision")
        yield
        self.page.until(lambda: self.find().get_attribute("data-revision") != before)
        self.page.until(lambda: self.find().get_attribute("data-playing") == "false")

    def order(self, origin, target):
        self.click(self.hex(origin))
        with self.changing():
            self.click(self.hex(target))

    def press(self, name):
        with self.changing():
            self.click(self.button(name))

    def misplaced(self):
        """The units that are not drawn on their hex, and the controls that stick out."""
        script = """const root = arguments[0], box = node => node.getBoundingClientRect();
            const astray = [...root.querySelectorAll('[data-piece^="unit "]')].filter(unit => {
                const a = box(unit), b = box(root.querySelector(`[data-hex="${unit.dataset.at}"]`));
                const apart = Math.hypot(a.x + a.width / 2 - b.x - b.width / 2,
                    a.y + a.height / 2 - b.y - b.height / 2);
                return apart > b.width / 4 || a.width < b.width / 2 || b.width < 20;
            });
            const outside = [...root.querySelectorAll("button, input, select")].filter(
                control => box(control).right > box(root).right + 1);
            return [...astray, ...outside].map(node => node.outerHTML.slice(0, 100));"""
        return self.page.js(script, self.find())
