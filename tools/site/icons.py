"""Draw the icons for a home screen from the page's own. Run `python -m tools.site.icons` if that changes."""

from playwright.sync_api import sync_playwright

from immelmann.routes.templates import WEB
from tools import chrome

SIZES = (180, 192, 512)
# A home screen may cut the icon to a circle, and fills what is transparent with black.
_STYLE = "body { margin: 0; background: #23261f } svg { display: block; width: 76vw; margin: 12vw }"


def main() -> None:
    drawing = (WEB / "static/icon.svg").read_text("utf-8")
    with sync_playwright() as playwright:
        page = chrome.launch(playwright).new_page()
        page.set_content(f"<style>{_STYLE}</style>{drawing}")
        for size in SIZES:
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=WEB / f"edition/icons/{size}.png")


if __name__ == "__main__":
    main()
