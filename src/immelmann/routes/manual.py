"""The manual is the pages of docs/, turned into HTML."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

# A wheel carries the docs inside the package; a checkout has them at its top.
_PACKAGED = Path(__file__).parent / "docs"
FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "docs"
PICTURES = FOLDER / "pictures"
# The manual opens with these pages, and the rest follow in alphabetical order.
_OPENING = ("first-game", "tactics", "playing")


class Page(NamedTuple):
    """This is one page of the manual. Each of its `sections` is an anchor and a heading."""

    title: str
    html: str
    sections: list[tuple[str, str]]

    def html_under(self, root: str) -> str:
        """Return the HTML, with its links and pictures found from this root of the site."""
        linked = self.html.replace('href="/docs/', f'href="{root}/docs/')
        return linked.replace('src="pictures/', f'src="{root}/docs/pictures/')


def anchor(heading: str) -> str:
    """Return a heading's anchor. One such as "R4 Path" gets its rule's number, which the log links to."""
    numbered = re.match(r"[A-Z][0-9]+\b", heading)
    return numbered[0].lower() if numbered else re.sub(r"[^a-z0-9 -]", "", heading.lower()).replace(" ", "-")


@cache
def pages() -> dict[str, Page]:
    """Return every page, by its file's name without the suffix."""
    others = sorted(path.stem for path in FOLDER.glob("*.md") if path.stem not in _OPENING)
    return {name: _render((FOLDER / f"{name}.md").read_text("utf-8")) for name in (*_OPENING, *others)}


def _render(source: str) -> Page:
    from markdown_it import MarkdownIt  # It is slow to import, and no game needs it.

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(source)
    headings = []
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", anchor(following.content))
            headings.append((token.tag, anchor(following.content), following.content.replace("`", "")))
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("href", re.sub(r"^([\w-]+)\.md", r"/docs/\1", str(child.attrGet("href"))))
    html = markdown.renderer.render(tokens, markdown.options, {})
    # Tables and code scroll sideways on a narrow screen, so the keyboard must be able to reach them.
    html = html.replace("<table>", '<table tabindex="0">').replace("<pre>", '<pre tabindex="0">')
    return Page(headings[0][2], html, [(name, text) for tag, name, text in headings if tag == "h2"])
