"""A seat that changes hands does not give away what its last player had sealed or drafted."""

import asyncio
import json

import pytest

import immelmann
from immelmann.core.data import plain
from immelmann.game.verify import verify
from immelmann.hosting import orders, replays, seats
from immelmann.hosting.actions import Action, perform
from immelmann.hosting.errors import WrongMoment
from tests.hosting.stand_ins import hosting
from tests.hosting.test_hosting import give, start
from tests.rules.circus import sorties
from tests.rules.patrol import patrols

PLOT = "RS 1 9A"


def take_seat(game_host, created, aircraft):
    """Let the organiser reissue a seat, and sit in it himself."""
    invite = perform(seats.identify(game_host, created.id, created.host), Action("reissue", aircraft))[
        "invite"
    ]
    return seats.identify(game_host, created.id, seats.join(game_host, created.id, invite, "Spy"))


def plotted():
    game_host, _ = hosting()
    created, caller = start(game_host, immelmann.new_game(sorties.scenario()), g="me", a="me")
    give(caller, "g", PLOT)
    assert PLOT in json.dumps(caller.game.view("g"))
    return game_host, created


def test_the_organiser_who_takes_a_seat_finds_its_plot_neither_in_the_view_nor_in_the_replay():
    game_host, created = plotted()
    # This notice parts the plot from its withdrawal, so that the replay has a moment between them.
    take_seat(game_host, created, "a")
    spy = take_seat(game_host, created, "g")
    view = spy.game.view("g")
    assert view["waiting"].keys() == {"g", "a"} and "withdrawn" in view["log"][-1]["text"]
    moments = [replays.moment(spy, "mine", shown) for shown in range(len(view["log"]) + 1)]
    assert PLOT not in json.dumps(plain([view, moments]))


def test_a_withdrawn_plot_can_be_given_again_and_the_record_verifies():
    game_host, created = plotted()
    heir = take_seat(game_host, created, "g")
    give(heir, "g", PLOT)
    assert list(heir.game.waiting) == ["a"]
    assert verify(heir.game).difference is None


def test_a_withdrawn_plot_cannot_be_guessed_by_repeating_it():
    game_host, created = plotted()
    spy = take_seat(game_host, created, "g")
    decision = spy.game.decision_id("g")
    give(spy, "g", "10A")
    give(seats.identify(game_host, created.id, created.tokens[1]), "a", "10D")
    with pytest.raises(WrongMoment):
        orders.give(spy, "g", decision, PLOT)


def test_a_bot_that_is_given_a_seat_plots_for_itself():
    game_host, created = plotted()

    async def give_to_bot():
        organiser = seats.identify(game_host, created.id, created.host)
        perform(organiser, Action("bot", "g"))
        assert "g" in organiser.game.waiting
        while "g" in organiser.game.waiting:
            await asyncio.sleep(0)
        return organiser.game.record.steps[-1]

    assert asyncio.run(give_to_bot()).aircraft == "g"


def test_a_reissue_drops_the_draft_and_leaves_the_clock_running():
    game_host, _ = hosting()
    game = immelmann.new_game(patrols.scenario(variants=["sixty-seconds"]))
    (slow,) = game.waiting
    (other,) = set(game.setup.sides) - {slow}
    created, caller = start(game_host, game, **{slow: "me", other: "me"})
    perform(caller, Action("draft", slow, order="F2"))
    perform(seats.identify(game_host, created.id, created.tokens[1]), Action("clock", slow))
    assert game_host.store.summary(created.id).clocks[slow].draft == "F2"
    take_seat(game_host, created, slow)
    assert game_host.store.summary(created.id).clocks[slow].draft == ""
    assert caller.hosted.clocks.running
