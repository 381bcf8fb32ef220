"""Firefox and WebKit, driven through WebDriver: Playwright can drive only its own builds of them.

Selenium is given each program's path, so Selenium Manager, which downloads and reports, never runs.
"""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import JavascriptException, TimeoutException
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 60
# WebKit's driver gives no console. Naming a module again only repeats any error that it threw.
LISTEN = """
    if (!("heard" in document.documentElement.dataset) && document.readyState === "complete") {
        document.documentElement.dataset.heard = "";
        const note = (error) => (sessionStorage[`error: ${error}`] = location.pathname);
        addEventListener("error", ({ message }) => note(message));
        addEventListener("unhandledrejection", ({ reason }) => note(reason));
        addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
        for (const { type, src } of document.querySelectorAll("script[type=module]")) {
            document.head.append(Object.assign(document.createElement("script"), { type, src }));
        }
    }
"""
# Where a press would land on an element that has stopped moving. Cards overlap, hence the corner.
POINT = """
    const part = document.querySelector(arguments[0]);
    if (!part || document.readyState !== "complete") return null;
    const isMoving = ({ effect }) =>
        effect.target.contains(part) && effect.getComputedTiming().endTime < Infinity;
    if (document.getAnimations().some((each) => each.playState === "running" && isMoving(each))) {
        return null;
    }
    part.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = part.getBoundingClientRect();
    return [[x + width / 2, y + height / 2], [x + 10, y + 16]]
        .map((point) => point.map(Math.round))
        .find((point) => part.contains(document.elementFromPoint(...point)));
"""


def program(names, package):
    for name in names.split():
        if path := shutil.which(name):
            return path
    pytest.skip(f"needs {name} on PATH ({package})")


def firefox(_stack, environment, log):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr firefox", "Debian: apt-get install firefox-esr")
    options.add_argument("--headless")
    # Firefox's own services would otherwise go round a proxy that refuses them.
    options.set_preference("network.proxy.allow_bypass", False)
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.dns.disabled", True)
    driver = program("geckodriver", "micromamba install -c conda-forge geckodriver")
    return (
        webdriver.Firefox,
        options,
        webdriver.FirefoxService(driver, log_output=log, env=environment),
    )


def webkit(stack, environment, log):
    driver = program("WebKitWebDriver", "Debian: apt-get install webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    xvfb = [program("Xvfb", "Debian: apt-get install xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    screen = stack.enter_context(
        subprocess.Popen([*xvfb, "-screen", "0", "1600x1200x24"], stdout=subprocess.PIPE, text=True)
    )
    stack.callback(screen.terminate)
    environment["DISPLAY"] = f":{screen.stdout.readline().strip()}"
    # Without a graphics card, plain painting is much quicker than an imitation of one.
    environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
    service = webdriver.WebKitGTKService(driver, log_output=log, env=environment)
    return webdriver.WebKitGTK, options, service


@contextmanager
def launch(kind, home):
    """`kind` is `firefox` or `webkit`. It reaches loopback only, and writes only under `home`."""
    with ExitStack() as stack:
        environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
        start, options, service = kind(stack, environment, str(home / "driver.log"))
        # All else goes to a proxy on a port that is held here and never listens.
        nowhere = stack.enter_context(socket.socket())
        nowhere.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{nowhere.getsockname()[1]}"
        options.proxy = Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
        yield Window(stack.enter_context(start(options=options, service=service)), home)


class Window:
    """Uses a page with the pointer and the keys. Each step waits until it can be taken."""

    def __init__(self, driver, home):
        self.driver, self.home = driver, home
        self.run = driver.execute_script

    def until(self, script, *arguments):
        """The script's first true result. A page that is being left may fail to run it."""
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.03, [JavascriptException])
        try:
            return wait.until(lambda _: self.run(LISTEN + script, *arguments))
        except TimeoutException:
            self.driver.save_screenshot(picture := self.home / f"{time.time_ns()}.png")
            pytest.fail(f"waited in vain with {arguments}, at {picture}; {self.errors()}")

    def find(self, selector, text=""):
        script = """return [...document.querySelectorAll(arguments[0])]
            .some((part) => part.textContent.includes(arguments[1]))"""
        self.until(script, selector, text)

    def read(self, selector, path):
        return self.run(f"return document.querySelector(arguments[0]).{path}", selector)

    def point_of(self, selector):
        return self.until(POINT, selector)

    def middle_of(self, selector):
        box = self.read(selector, "getBoundingClientRect().toJSON()")
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def press(self, selector):
        self.pointer(self.point_of(selector), "down", "up")

    def pointer(self, *steps):
        """Each step is a point to move to, "down" or "up"."""
        chain = webdriver.ActionChains(self.driver, duration=0).w3c_actions
        mouse = chain.pointer_action
        for step in steps:
            if isinstance(step, str):
                {"down": mouse.pointer_down, "up": mouse.pointer_up}[step]()
            else:
                mouse.move_to_location(*step)
        chain.perform()

    def type(self, keys):
        """Into whatever has the focus."""
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    def fill(self, selector, keys):
        self.press(selector)
        self.read(selector, "select()")
        self.type(keys)

    def errors(self):
        """Uncaught errors and breaches of the content security policy, since the last call."""
        kept = self.run("const all = { ...sessionStorage }; sessionStorage.clear(); return all")
        return {key: path for key, path in kept.items() if key.startswith("error: ")}
