"""One seeded suite for every rule system and every allowed set of variants."""

import copy
import json
import math
from functools import reduce
from itertools import islice, permutations

import numpy as np
import pytest
from msgspec.json import encode
from msgspec.structs import replace

import immelmann
from immelmann.bots.ace import Ace
from immelmann.bots.fallback import LOST
from immelmann.core.house_rules.house_rule import allowed, house_rules_among
from immelmann.core.moves import MOVE_KINDS
from immelmann.game.registry import rule_systems
from immelmann.game.verify import verify
from tests.bots.best_attacks import circus_sighting
from tests.contract.cases import OPENING_TURNS, allowed_sets, cases, paired_sets
from tests.contract.starts import CHANGE_SECRET, STARTS, luck_for, start_for
from tests.house_rules.random_rules import GAMES, random_house_rule

MOST_ORDERS = 600
POSITION = ("at", "facing", "altitude", "speed")


def everyone(game):
    return list(game.setup.sides)


def sent(game, *viewer):
    """A view as the bytes that the server would send."""
    return encode(game.view_to_encode(*viewer))


def some_orders(game, aircraft, luck):
    """A few listed orders, from a random speed and height if it is a move."""
    terms = {}
    if game.waiting[aircraft] in MOVE_KINDS:
        settings = [each for each in game.moves(aircraft).controls() if "refusal" not in each]
        luck.shuffle(settings)
        choices = ({"speed": each["speed"], "altitude": each["altitude"]} for each in settings)
        terms = next((terms for terms in choices if any(game.legal(aircraft, **terms))), {})
    listed = list(islice(game.legal(aircraft, **terms), 400))
    assert listed, "whoever is waited for has a legal order"
    assert len(set(listed)) == len(listed)
    return luck.sample(listed, min(4, len(listed)))


def check_refusal_changes_nothing(game, aircraft, order):
    before = encode(game.record)
    with pytest.raises(immelmann.IllegalOrder):
        game.play(aircraft, f"{order} F99 nonsense", dice=[6])
    assert encode(game.record) == before


def check_secrets(game, system, aircraft, previews, luck):
    """Changing an enemy's secret changes nothing that this aircraft, or a spectator, is told."""
    sides = game.setup.sides
    record = copy.copy(game.record)
    record.tickets = copy.deepcopy(record.tickets)
    state = record.steps[-1].state
    for enemy in (name for name in sides if sides[name] != sides[aircraft]):
        state = CHANGE_SECRET[system](game, state, enemy, luck)
    record.steps = [*record.steps[:-1], replace(record.steps[-1], state=state)]
    twin = immelmann.Game(game.setup, record)
    for viewer in ([aircraft], []):
        assert sent(twin, *viewer) == sent(game, *viewer)
    assert {order: twin.preview(aircraft, order) for order in previews} == previews


def check_imagined(game, view, aircraft, previews):
    imagined = immelmann.imagine(view)
    same = imagined.view(aircraft)
    assert (same["aircraft"], same["decisions"]) == (view["aircraft"], view["decisions"])
    assert list(islice(imagined.legal(aircraft), 60)) == list(islice(game.legal(aircraft), 60))
    assert {order: imagined.preview(aircraft, order) for order in previews} == previews


def check_same(game, other):
    """Equal bytes settle it quickly. Unequal ones may still be equal values."""
    if sent(game, *everyone(game)) != sent(other, *everyone(game)):
        assert game.view(*everyone(game)) == other.view(*everyone(game))


def rules_for_one_gun(game):
    """Return the names of Dawn Patrol's house rules for one of a pilot's two guns.

    They change that gun's own column, and not the shot that everyone sees, which would show which guns fired.
    """
    scenario = game.setup.scenario
    rules = (rule for each in house_rules_among(scenario.variants) for rule in each.rule)
    guns = ((rule.name, allowed(rule.when["gun"])) for rule in rules if "gun" in rule.when)
    return {name for name, its in guns if scenario.rules == "patrol" and ("deck" in its) != ("wing" in its)}


def check_previews_came_true(promised, news, for_one_gun):
    """A sealed order comes true later, once it is shown."""
    for event in news:
        preview, data = promised.get(event["aircraft"], {}), event["data"]
        if event["kind"] in ("move", "maneuver", "give-way") and "path" in preview:
            assert [data[key] for key in POSITION] == [preview[key] for key in POSITION]
            del promised[event["aircraft"]]
        if event["kind"] == "hits" and preview.get("order", "")[:4] == "fire":
            assert (data["gun"], data["column"]) in [
                (each["gun"], each["column"]) for each in preview["shots"]
            ]
        for shot in (
            preview["shots"] if event["kind"] == "shot" and preview.get("order", "")[:4] == "fire" else ()
        ):
            if (data["gun"], data["target"]) == (shot["gun"], shot["target"]):
                own = [
                    e["value"]
                    for e in shot["modifiers"]
                    if e["name"] in for_one_gun and shot["gun"] != "rear"
                ]
                assert (data["range"], data["modifier"]) == (shot["range"], shot["modifier"] - sum(own))
                same_burst = [
                    each
                    for each in preview["shots"]
                    if (each["gun"] == "rear") == (data["gun"] == "rear") and each["target"] == data["target"]
                ]
                assert reduce(np.convolve, [each["odds"] for each in same_burst])[data["hits"]] > 0


def offered_shots(game, aircraft):
    return {
        json.dumps(shot) for order in game.legal(aircraft) for shot in game.preview(aircraft, order)["shots"]
    }


def check_shots_are_offered(game, system, aircraft, state_then, order):
    """Compare the shots that an aircraft is offered with its move's preview, and return their number.

    Others may have moved since, or at the same time, so the move is previewed again with them where they are
    now.
    """
    own, now = state_then.planes[aircraft], game.state.planes[aircraft]
    state = replace(state_then, planes=game.state.planes | {aircraft: own})
    if system == "patrol":
        state = replace(state, moved=tuple(each for each in game.state.moved if each != aircraft))
    try:
        preview = game.setup.rules.preview(state, aircraft, order)
    except immelmann.IllegalOrder:
        # Another aircraft has since taken its place or its target.
        return 0
    if now.hits != own.hits or any(preview[key] != now.position()[key] for key in POSITION):
        return 0
    if system == "circus":
        # By now the die to sight a target has been rolled.
        for shot in preview["shots"]:
            chance = circus_sighting(game, shot["range"], shot["target"] in own.sighted)
            assert shot.pop("sighting", 1) == pytest.approx(chance)
    offered, promised = offered_shots(game, aircraft), {json.dumps(shot) for shot in preview["shots"]}
    if system == "circus":
        # A plot's preview has a shot at every enemy that may come to be sighted.
        assert offered <= promised
    elif system == "patrol":
        # A move's preview gives one length of burst, and only at the target that it names.
        assert offered >= promised
    else:
        assert offered == promised
    return len(offered & promised)


@pytest.mark.parametrize(("system", "variants", "start", "turns"), list(cases()))
def test_contract(system, variants, start, turns, tmp_path, toy_game):
    luck = luck_for(system, variants, start)
    recklessness = luck.choice([0.1, 0.3, 0.6])
    scenario, is_crowded = start_for(system, start, variants, luck), start in ("knot", "crowd", "four")
    playing = system, scenario, variants, luck, recklessness, turns, is_crowded, tmp_path
    shots_compared = check_game(*playing)
    if is_crowded and not shots_compared:
        # A side that is beaten by the opening shots may run for the rest of a game.
        shots_compared = check_game(*playing)
    assert shots_compared or not is_crowded, "a crowded start gives some shot"


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("number", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 26))])
def test_contract_under_a_random_house_rule(system, number, tmp_path):
    """Each number takes the next set of built-in variants, and any start. Only the first is cut short."""
    luck, sets = luck_for(system, "house rule", number), paired_sets(rule_systems()[system])
    variants, starts = sets[(number + 1) % len(sets)], [each for each in STARTS[system] if each != "crowd"]
    scenario = start_for(system, luck.choice(starts) if number else "low", variants, luck)
    variants = [*variants, random_house_rule(luck, scenario, variants)]
    print(variants)
    turns = math.inf if number else OPENING_TURNS
    check_game(system, scenario, variants, luck, luck.choice([0.1, 0.3]), turns, False, tmp_path)


def check_game(system, scenario, variants, luck, recklessness, turns, is_crowded, tmp_path):
    """Play a game with every check at every order, and return the number of shots that were compared.

    After so many `turns`, one side resigns.
    """
    seed = luck.getrandbits(32)
    game, unbroken = (immelmann.new_game(scenario, variants, seed=seed) for _ in range(2))
    pilots = [immelmann.bot(level, seed=seed) for level in ("novice", "novice", "veteran")]
    pilots.append(Ace(str(seed), work=4))
    decision_ids, promised, last_moves = set(), {}, {}
    shots_compared = 0
    for _ in range(MOST_ORDERS):
        if not game.outcome and game.turn > turns and (shots_compared or not is_crowded):
            game.act("resign", side=game.state.aloft()[0].side)
        if game.outcome:
            break
        aircraft = luck.choice(list(game.waiting))
        view = game.view(aircraft)
        assert view["decisions"][aircraft]["id"] not in decision_ids
        decision_ids.add(view["decisions"][aircraft]["id"])
        orders = some_orders(game, aircraft, luck)
        if game.waiting[aircraft] in ("fire", "shoot") and aircraft in last_moves:
            state_then, move = last_moves.pop(aircraft)
            # A Flying Circus pilot fires as the next turn opens, and anyone else in the round of his move.
            if game.state.clock == state_then.clock + (system == "circus"):
                shots_compared += check_shots_are_offered(game, system, aircraft, state_then, move)
        assert [
            game.preview(aircraft, order.lower().replace(" ", " , "))["order"] for order in orders
        ] == orders
        order = orders[0] if luck.random() < recklessness else luck.choice(pilots).choose(view, aircraft)
        check_refusal_changes_nothing(game, aircraft, order)
        if quick := game.setup.rules.quick_order(game.state, aircraft):
            assert game.preview(aircraft, quick)["status"] not in LOST
        previews = {each: game.preview(aircraft, each) for each in orders}
        check_secrets(game, system, aircraft, previews, luck)
        check_imagined(game, view, aircraft, previews)
        preview = game.preview(aircraft, order)
        assert game.view(aircraft) == view
        if game.waiting[aircraft] in MOVE_KINDS:
            last_moves[aircraft] = game.state, order

        game.play(aircraft, order)
        unbroken.play(aircraft, order)
        after = game.view(aircraft)
        news = after["log"][len(view["log"]) :]
        promised[aircraft] = preview
        check_previews_came_true(promised, news, rules_for_one_gun(game))
        if "path" in promised.get(aircraft, {}):
            sealed = after["aircraft"][aircraft]["sealed"]
            assert sealed == {key: preview[key] for key in sealed}
        if game.record.steps[-1].rolls:
            assert not game.view_to_encode(*everyone(game))["can_undo"]
        # A record grows, so a long game is saved at every rare decision and a sample of the rest.
        if len(decision_ids) < 20 or not set(game.waiting.values()) <= set(MOVE_KINDS) or luck.random() < 0.2:
            game.save(tmp_path / "game.json")
            game = immelmann.load(tmp_path / "game.json")
        check_same(game, unbroken)
    assert game.outcome
    assert json.loads(json.dumps(game.view())) == game.view()
    assert not game.waiting
    assert verify(game).difference is None
    return shots_compared


def test_the_default_cases_play_every_two_variants_together_and_apart():
    for system in rule_systems().values():
        quick, every = paired_sets(system), allowed_sets(system)
        for one, other in permutations(system.variants, 2):
            wanted = {(one in chosen, other in chosen) for chosen in every}
            assert wanted <= {(one in chosen, other in chosen) for chosen in quick}
