"""This module finds a Chromium for the tests and benchmarks. Run by itself, it fetches one if need be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

HOW = (
    "The browser tests need Chrome or Chromium. Install either (on Debian: sudo apt-get install chromium), "
    "or set IMMELMANN_CHROME to its path, then run them again."
)
# The headless shell comes first, since it draws the same pages in three fifths of the processor time.
_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
)
# A whole browser builds its address bar's pop-ups for each new window, which doubles the cost of opening one.
# This list takes the place of Playwright's own, so the rest repeat what matters of that.
_UNWANTED_FEATURES = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "InitialWebUI"),
    *(
        "DialMediaRouteProvider",
        "HttpsUpgrades",
        "MediaRouter",
        "OptimizationHints",
        "PaintHolding",
        "Translate",
    ),
)


def find(playwright: Playwright) -> str | None:
    """Return the path of the browser to use, or None if there is none. IMMELMANN_CHROME overrides it."""
    candidates = [
        os.environ.get("IMMELMANN_CHROME"),
        *map(shutil.which, _NAMES),
        *map(os.path.expandvars, _PLACES),
        playwright.chromium.executable_path,
    ]
    return next((path for path in candidates if path and Path(path).is_file()), None)


def launch(playwright: Playwright, *flags: str) -> Browser:
    """Start the browser with no window, and with these flags on its command line."""
    path = find(playwright)
    if path is None:
        raise FileNotFoundError(HOW)
    if "headless" not in Path(path).name:
        flags = (*flags, f"--disable-features={','.join(_UNWANTED_FEATURES)}")
    return playwright.chromium.launch(executable_path=path, args=flags)


if __name__ == "__main__":
    with sync_playwright() as started:
        if find(started) is None:
            print("No Chrome or Chromium was found, so Playwright is fetching one.", flush=True)
            subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"])
        sys.exit(None if find(started) else HOW)
