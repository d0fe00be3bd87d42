"""This is the one test of the browser edition that is not slow."""

from tests.edition.pages import fly_one_move, log_of, start_a_fight, visit, wait_until_kept


def test_a_turn_is_flown_against_a_bot_from_plain_files(open_page, host):
    page = open_page()
    visit(page)
    game = start_a_fight(page)
    before = log_of(game)
    fly_one_move(game)
    assert len(log_of(game)) > len(before)
    assert page.url.startswith(f"{host.url}#/games/")
    wait_until_kept(page)
