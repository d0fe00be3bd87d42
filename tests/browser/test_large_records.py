"""The page opens the largest records that Python saves, and gives them back whole."""

import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import immelmann
from tests.game import largest

PATIENCE = 180_000  # milliseconds


@pytest.mark.slow
@pytest.mark.parametrize("turns", [15, 200], ids=["23-megabytes-in-full", "the-largest-written-short"])
def test_a_large_record_is_opened_and_downloaded_on_the_page(open_home, server, tmp_path, turns):
    game = largest.play(turns)
    game.save(tmp_path / "game.json")
    page = open_home()
    # The ace's review of sixteen aircraft is costly, and is not the subject here.
    page.route(re.compile("/costliest"), lambda route: route.fulfill(json={"moves": []}))
    page.get_by_label("Open a record").set_input_files(tmp_path / "game.json")
    link = page.get_by_role("link", name="Download the record")
    expect(link).to_be_visible(timeout=PATIENCE)
    with page.expect_download(timeout=PATIENCE) as download:
        link.click(timeout=PATIENCE)
    opened = immelmann.load(download.value.path())
    assert (len(opened.record.steps), opened.view()) == (len(game.record.steps), game.view())
    if sys.platform == "linux":
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        peak_kilobytes = int(re.search(r"VmHWM:\s*(\d+)", status)[1])
        print(peak_kilobytes, "kB in the server")
        assert peak_kilobytes < 1_000_000
