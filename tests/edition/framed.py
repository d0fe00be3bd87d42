"""This lets the functions of `tests.browser.pages` work on whichever page the shell's frame holds."""

from tests.edition.pages import shown, visit


class Framed:
    """It is used like a tab. Elements and scripts are the frame's, and all else is the tab's own."""

    def __init__(self, tab, address="/"):
        self.tab = tab
        self.goto(address)

    def __getattr__(self, name):
        if name == "locator" or name.startswith("get_by_"):
            return getattr(self.tab.frame_locator("#page"), name)
        if name in ("evaluate", "wait_for_function"):
            return getattr(shown(self.tab), name)
        return getattr(self.tab, name)

    def goto(self, address):
        visit(self.tab, address)

    @property
    def address(self):
        """This is the page's address, as it would be on a server."""
        return self.tab.evaluate("location.hash.slice(1)")

    def follow(self, link):
        self.get_by_role("link", name=link).first.click()

    def download(self, link):
        """Press a link, and give the name and the bytes of the file that it saves."""
        with self.tab.expect_download() as saved:
            self.follow(link)
        return saved.value.suggested_filename, saved.value.path().read_bytes()
