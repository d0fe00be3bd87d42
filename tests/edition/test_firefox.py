"""The edition plays in Firefox. This is skipped unless Firefox, geckodriver and Selenium are installed."""

import shutil

import pytest

pytest.importorskip("selenium", reason="Selenium is not installed; see docs/browser-edition.md")
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

pytestmark = pytest.mark.slow


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on the PATH; see docs/browser-edition.md")


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


class Tab:
    """This finds things in the shell, or in whichever page its frame holds at the moment."""

    def __init__(self, driver):
        self.driver = driver

    def wait_for(self, selector, in_frame=True):
        def find(driver):
            driver.switch_to.default_content()
            if in_frame:
                driver.switch_to.frame(driver.find_element("id", "page"))
            return driver.find_element("css selector", selector)

        return WebDriverWait(self.driver, 120, ignored_exceptions=[WebDriverException]).until(find, selector)

    def log(self):
        self.wait_for("#orders .commit")
        return [
            each.get_property("textContent")
            for each in self.driver.find_elements("css selector", "#log > li")
        ]

    def start_a_fight(self):
        self.wait_for("#quick-mine svg")
        self.wait_for("#quick").click()

    def fly_one_move(self):
        self.wait_for("#orders option:nth-of-type(2)")
        self.wait_for("#orders select").send_keys(webdriver.Keys.ARROW_DOWN)
        self.wait_for(".ghost")
        panel = self.wait_for("#orders .panel")
        self.wait_for(".commit > button").click()
        WebDriverWait(self.driver, 120).until(staleness_of(panel))


def test_a_game_is_started_and_then_resumed_with_no_host(host):
    with firefox() as driver:
        driver.set_window_size(1280, 900)
        driver.get(host.url)
        tab = Tab(driver)
        tab.wait_for("#quick")
        driver.refresh()
        tab.start_a_fight()
        before = tab.log()
        tab.fly_one_move()
        log = tab.log()
        assert len(log) > len(before)
        tab.wait_for("html[data-offline=ready]", in_frame=False)

        host.stop()
        # Firefox's driver would make a hard reload, which by design goes past the service worker.
        shell = tab.wait_for("body", in_frame=False)
        driver.execute_script("location.reload()")
        WebDriverWait(driver, 120).until(staleness_of(shell))
        assert tab.log() == log
        tab.wait_for("a.brand").click()
        tab.start_a_fight()
        tab.fly_one_move()
