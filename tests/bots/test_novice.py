import json

import pytest

import immelmann
from immelmann.bots.games.richthofen import novice
from immelmann.bots.tactics import immediate_gain, tactics_for
from tests.rules.richthofen.enumerator import hexes_between
from tests.rules.richthofen.variants.dealing import attacked
from tests.sky import TWO_SEATER, allied, events, fight, german, play_out


def choice(game, aircraft="g", seed=0):
    return immelmann.bot("novice", seed=seed).choose(json.loads(json.dumps(game.view(aircraft))), aircraft)


def expected_hits(preview):
    best = {}
    for shot in preview["shots"]:
        hits = sum(n * chance for n, chance in enumerate(shot["odds"]))
        best[shot["gun"]] = max(hits, best.get(shot["gun"], 0))
    return sum(best.values())


@pytest.mark.parametrize(("at", "altitude"), [((21, 20), 100), ((25, 27), 300), ((17, 24), 50)])
def test_it_takes_the_move_with_the_most_expected_hits(at, altitude):
    mover = german(altitude=100, speed=6, max_speed=6, type=TWO_SEATER)
    game = fight(mover, allied(at=at, altitude=altitude), allied("ace", at=(22, 26), altitude=150, kills=10))
    most = max(expected_hits(game.preview("g", order)) for order in game.legal("g"))
    assert expected_hits(game.preview("g", choice(game))) == pytest.approx(most)
    assert most > 0


@pytest.mark.parametrize(("own", "at"), [((21, 28), (21, 20)), ((21, 28), (3, 3)), ((3, 9), (1, 2))])
def test_it_ranks_every_open_place_once_by_hits_and_then_by_nearness(own, at):
    slow = {"speed": 6, "max_speed": 6, "max_climb": 100, "max_dive": 100}
    game = fight(german(at=own, altitude=1000, **slow), allied(at=at, altitude=950))
    tactics = tactics_for(game, ["g"], "g", "0")
    grid = tactics.grid
    places = list(novice.places(tactics, grid))
    assert sorted(places) == list(zip(*grid.open.nonzero(), strict=True))

    def score(row, column):
        end, risk = (int(grid.column[row]), int(grid.row[row])), grid.risk[column]
        if hits := max((each[row, column] for each in grid.hits.values()), default=0):
            return hits * (1 - risk)
        gap = hexes_between(end, at) + abs(grid.altitude[column] - 950) / 50
        return -gap - 10 * tactics.facts.cramped(*end) - 1e4 * risk

    scores = [round(float(score(*place)), 6) for place in places]
    assert scores == sorted(scores, reverse=True)


def test_it_fires_every_gun_that_it_can_at_the_best_target():
    others = [allied("far", at=(21, 14)), allied("near", at=(21, 18)), allied("behind", at=(21, 27))]
    game = fight(german(type=TWO_SEATER), *others)
    game.play("g", "F8")
    assert choice(game) == "fire near rear behind"


def test_without_a_shot_it_closes_on_the_nearest_enemy():
    game = fight(german(), allied("far", at=(2, 2)), allied("near", at=(21, 4)))
    preview = game.preview("g", choice(game))
    assert hexes_between(preview["at"], (21, 4)) == 14  # 24, less its top speed
    assert preview["risk"] == 0


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 8))])
def test_it_stays_on_the_board(seed):
    slow = {"speed": 3, "max_speed": 3, "schedule": "A", "ammo": 0, "max_climb": 0, "max_dive": 0}
    game = play_out(
        fight(german(at=(6, 6), altitude=100, **slow), allied(at=(1, 1), facing="SE", altitude=50, **slow)),
        seed=seed,
    )
    assert (game.view()["turn"], events(game, "left")) == (20, [])


def test_it_is_repeatable_and_its_seed_breaks_ties():
    game = fight(german(), allied(at=(21, 24)))
    assert choice(game, seed=1) == choice(game, seed=1)
    assert len({choice(game, seed=seed) for seed in range(8)}) > 1


def test_bad_input():
    with pytest.raises(immelmann.InputError, match="did you mean 'novice'"):
        immelmann.bot("novis")
    with pytest.raises(immelmann.InputError, match="no decision"):
        choice(fight(), "a")


@pytest.mark.parametrize("defender", [{}, {"at": (1, 19)}], ids=["open sky", "edge"])
def test_it_names_the_card_whose_whole_preview_promises_most(defender):
    chosen = set()
    for seed in range(15):
        game = attacked(seed=seed, attacker={"at": (1, 28)} if defender else {}, defender=defender)
        game.play("a", "maneuver")
        best = max(game.legal("a"), key=lambda card: immediate_gain(game.preview("a", card)))
        assert choice(game, "a") == best
        chosen.add(best)
    assert len(chosen) > 2
