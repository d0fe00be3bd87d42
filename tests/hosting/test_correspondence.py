"""A game by correspondence has deadlines and standing orders, and goes on with nobody watching."""

import asyncio

import msgspec
import pytest
from msgspec.structs import replace

from benchmarks.standing_orders import MELEE, ROUTINE, count
from immelmann import InputError, bot, new_game
from immelmann.game.registry import rule_systems
from immelmann.game.verify import verify
from immelmann.hosting import game_host as game_host_module
from immelmann.hosting import orders, seats
from immelmann.hosting.actions import Action, perform
from immelmann.hosting.correspondence import Correspondence
from immelmann.hosting.errors import NotAllowed
from immelmann.hosting.seats import NewSeat
from tests.contract.cases import paired_sets
from tests.contract.starts import CHANGE_SECRET, luck_for, start_for
from tests.hosting.stand_ins import hosting
from tests.rules.patrol import patrols
from tests.rules.patrol.patrols import allied, german

DAY = 86_400


class Post:
    """Hosts one game by correspondence, on a calendar that a test sets."""

    def __init__(self, game, days=2, **players):
        self.today, self.store = 1000.0, None
        self.restart()
        asked = [NewSeat([each], players.get(each, "me")) for each in game.setup.sides]
        self.created = seats.create(self.host, game, asked, days=days)
        mine = [each.aircraft[0] for each in asked if each.player == "me"]
        self.tokens = dict(zip(mine, self.created.tokens, strict=True)) | {"host": self.created.host}

    def restart(self):
        self.host, self.notifier = hosting(self.store)
        self.store, self.host.calendar = self.host.store, lambda: self.today

    def caller(self, who=None):
        return seats.identify(self.host, self.created.id, self.tokens.get(who))

    def view(self, who=None):
        return self.caller(who).hosted.view(self.caller(who).held)

    def give(self, aircraft, order):
        orders.give(self.caller(aircraft), aircraft, self.caller().game.decision_id(aircraft), order)

    def stand(self, aircraft, *names):
        perform(self.caller(aircraft), Action("standing-orders", standing_orders=list(names)))

    async def leave_alone(self):
        """Let a new host run for a while, with nobody asking it anything."""
        self.host.stop()
        self.restart()
        self.host.start()
        for _ in range(200):
            await asyncio.sleep(0)
        self.host.stop()

    def stored_orders(self):
        return [step.aircraft for step in self.store.record(self.created.id).steps if step.order]


def test_a_bot_makes_one_decision_at_a_deadline_through_a_restart_and_the_log_says_so():
    async def play():
        post = Post(patrols.patrol())
        assert post.view()["correspondence"] == {"days": 2, "due": {"g": 1000 + 2 * DAY}}
        post.today += DAY
        perform(post.caller("g"), Action("chat", text="Thinking"))
        post.today += DAY - 1
        await post.leave_alone()
        assert post.stored_orders() == []
        post.today += 30 * DAY
        await post.leave_alone()
        assert post.stored_orders() == ["g"]
        view = post.view("g")
        assert view["correspondence"]["due"] == {"a": post.today + 2 * DAY}
        missed = [event.text for event in view["log"][view["correspondence"]["seen"] :]]
        assert missed[0] == "The deadline for G has passed, so the veteran bot makes this one decision."
        assert (
            verify(post.caller().game).difference is None and post.caller().game.record.seats[0].bot is None
        )

    asyncio.run(play())


def test_under_touch_move_a_step_gains_no_time_and_the_bot_flies_on_from_it():
    async def play():
        post = Post(patrols.patrol(variants=["touch-move"]))
        post.today += DAY
        perform(post.caller("g"), Action("step", "g", order="F2 R F1"))
        post.today += DAY
        await post.leave_alone()
        (order,) = (step.order for step in post.caller().game.record.steps if step.order)
        assert "F2 R F" in order and not any("could not decide" in e.text for e in post.view()["log"])

    asyncio.run(play())


def test_a_deadline_that_passes_while_the_host_runs_is_noticed(monkeypatch):
    monkeypatch.setattr(game_host_module, "SECONDS_BETWEEN_WAKINGS", 0)

    async def play():
        post = Post(patrols.patrol())
        post.host.start()
        for days, played in ((1, []), (1, ["g"])):
            post.today += days * DAY
            for _ in range(200):
                await asyncio.sleep(0)
            assert post.stored_orders() == played
        post.host.stop()

    asyncio.run(play())


def test_a_bot_that_owed_an_order_flies_on_after_a_restart_with_nobody_watching():
    async def play():
        post = Post(patrols.patrol(), g="novice")
        await post.leave_alone()
        assert post.stored_orders() == ["g"]

    asyncio.run(play())


def test_a_seat_has_no_deadline_until_it_is_taken_and_a_reissued_one_starts_afresh():
    post = Post(patrols.patrol(), g="friend")
    assert post.view()["correspondence"]["due"] == {}
    post.tokens["g"] = seats.join(post.host, post.created.id, post.created.invites[0], "Bert")
    post.stand("g", "never-tail")
    invite = perform(post.caller("host"), Action("reissue", "g"))["invite"]
    post.today += DAY
    post.tokens["g"] = seats.join(post.host, post.created.id, invite, "Cleo")
    terms = post.view("g")["correspondence"]
    assert (terms["due"], terms["standing_orders"]) == ({"g": post.today + 2 * DAY}, [])


def test_there_is_no_clock_and_no_undo():
    post = Post(patrols.patrol(variants=["sixty-seconds"]))
    with pytest.raises(InputError, match="deadlines in its place"):
        perform(post.caller("a"), Action("clock", "g"))
    post.give("g", "F6")
    assert post.view("g")["can_undo"] == []
    with pytest.raises(NotAllowed):
        orders.undo(post.caller("g"), "g")


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["keep-formation"], "unknown standing order"), (["never-tail", "tail-if-i-can"], "one")],
)
def test_standing_orders_that_the_game_lacks_or_that_clash_are_refused(names, cause):
    with pytest.raises(InputError, match=cause):
        Post(patrols.patrol()).stand("g", *names)


def on_his_tail(**more):
    return patrols.patrol(german(at=(0, 0)), allied(at=(0, 2), **more), variants=["indy"])


def test_standing_orders_fire_as_named_and_tail_and_nobody_else_is_told_of_them():
    post = Post(on_his_tail())
    before, told = msgspec.json.encode([post.view(), post.view("g")]), len(post.notifier.stored_versions)
    post.stand("a", "fire-as-named", "tail-if-i-can")
    assert msgspec.json.encode([post.view(), post.view("g")]) == before
    assert len(post.notifier.stored_versions) == told
    post.restart()
    post.give("g", "F6")
    post.give("a", "F6 target g")
    game = post.caller().game
    assert [step.order for step in game.record.steps[3:]] == ["fire g", "tail g"]
    assert game.waiting == {"g": "cards", "a": "cards"}


SECRETS = [{}, {"jammed": {"deck": 2}}, {"ammo": {"deck": 0}}, {"pilot": "grave", "escaping_since": 1}]


@pytest.mark.parametrize(("order", "is_asked"), [("F6 target g", False), ("F6", False), ("first", True)])
def test_whether_a_standing_order_answers_depends_on_no_secret(order, is_asked):
    answers = set()
    for secret in SECRETS:
        if order == "first":
            game = patrols.patrol(allied(at=(0, 2)), german(at=(0, 0)), variants=["indy"])
            patrols.straight_on(game)
        else:
            game = patrols.straight_on(on_his_tail(), a=order)
        plane = game.state.planes["a"]
        plane = replace(plane, has_fired=True, sheet=replace(plane.sheet, **secret))
        state = replace(game.state.with_plane(plane), phase="fire", asked=("a",))
        config = game.setup.rules.config
        (as_named,) = (each for each in config.parts.standing_orders if each.name == "fire-as-named")
        answers.add(answer := as_named.answer(config, state, "a"))
        assert (answer is None) == is_asked
        assert answer is None or answer in game.setup.rules.legal(state, "a", None, None)
    if order == "F6 target g":
        assert answers == {"fire g", "unjam", "hold"}


def test_standing_orders_spare_the_melee_half_of_its_waits_other_than_moves():
    for without, standing in zip(*(count(MELEE, [1], names) for names in ((), ROUTINE)), strict=True):
        # A maneuver is the first part of a split move.
        others = [each.total() - each["move"] - each["maneuver"] for each in (without, standing)]
        assert 0 < 2 * others[1] <= others[0], (without, standing)


@pytest.mark.parametrize("scenario", ["bristol-and-camels", "circus-over-cambrai", "cambrai-strafe"])
def test_in_the_hex_games_a_standing_order_answers_all_fire(scenario):
    assert "fire" in count(scenario, [1], []).decisions
    assert "fire" not in count(scenario, [1], ["fire-at-every-chance"]).decisions


def test_a_standing_order_leaves_a_hidden_gun_to_its_player():
    game, veteran, terms = new_game("balloon-buster", seed=1), bot("veteran", 1), Correspondence(days=1)
    for seat in range(len(game.record.seats)):
        terms.set_standing_orders(game, seat, ["fire-at-every-chance"])
    while "fire" not in game.waiting.values():
        aircraft = next(iter(game.waiting))
        game.play(aircraft, veteran.choose(game.view(aircraft), aircraft))
        terms.play_standing_orders(game)
    assert {game.state.planes[each].status for each in game.waiting} == {"hidden"}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*These rules have no aces")
@pytest.mark.parametrize(
    ("system", "variants"),
    [
        (name, chosen)
        for name in ("richthofen", "circus", "patrol")
        for chosen in paired_sets(rule_systems()[name])
    ],
)
def test_under_any_variants_a_standing_order_is_legal_and_answers_whatever_the_secrets(system, variants):
    luck, answered = luck_for(system, variants), 0
    game, novice = new_game(start_for(system, "low", variants, luck), variants, seed=1), bot("novice", 1)
    config = game.setup.rules.config
    while game.waiting and game.turn <= 6:
        aircraft = next(iter(game.waiting))
        twin = CHANGE_SECRET[system](game, game.state, aircraft, luck)
        for each in config.parts.standing_orders:
            order = each.answer(config, game.state, aircraft)
            assert (order is None) == (each.answer(config, twin, aircraft) is None), each.name
            if order:
                game.copy().play(aircraft, order)
                answered += 1
        game.play(aircraft, novice.choose(game.view(aircraft), aircraft))
    assert answered
