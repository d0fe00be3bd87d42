"""This is the club whose form for a table game `tools.pictures` photographs."""

from playwright.sync_api import Locator, Page

ROSTER = b"""member,pilot,nation,aircraft,missions,kills
Blue,Cecil Tansycombe,british,Sopwith Camel,14,4
Red,Albrecht Kaltenach,german,Albatros D.V,9,2
"""
HITS = ("Engine", "Engine", "Left wing")


def enter_a_burst(page: Page) -> Locator:
    """Found a club and enter one burst of a duel. Return the part of the form that takes the hits."""
    founded = page.request.post("/api/club/found", data={"club": "Our club", "secretary": "Blue"})
    secret = founded.json()["secret"]
    headers = {"Authorization": f"Bearer {secret}"}
    page.request.post("/api/club/roster?name=roster.csv", data=ROSTER, headers=headers)
    page.goto(f"/club/sign-in#{secret}")
    page.get_by_role("link", name="Enter a game").first.click()
    page.get_by_role("combobox", name="Game", exact=True).select_option(label="Dawn Patrol")
    for side, pilot in (("an Allied", "Tansycombe"), ("a German", "Kaltenach")):
        page.get_by_role("button", name=f"Add {side} aircraft").click()
        page.get_by_role("option", name=pilot).first.wait_for(state="attached")
    for section in HITS:
        page.get_by_role("button", name=f"Add a hit: {section}").click()
    return page.locator(".sheet", has=page.locator(".hit-pad"))
