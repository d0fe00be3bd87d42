"""Variants that are written outside the package."""

import json
import subprocess
import sys
from dataclasses import dataclass, replace

import pytest

import immelmann
from immelmann.core.slots import Slot
from immelmann.core.variants import Variant, wrap
from immelmann.game import registry, setup
from immelmann.game.verify import verify
from immelmann.rules.richthofen.parts import Phase
from immelmann.rules.richthofen.state import Plane, State
from tests.sky import allied, events, german, play_out, scenario

NERVE = Slot("nerve", int, 0, on=Plane, secret=True)
BOASTS = Slot("boasts", tuple[str, ...], (), on=State)
BOASTING = Variant("boasting", "Boasting", "A pilot may boast.", "A test", slots=(NERVE, BOASTS))


class Boasting(Phase):
    """After moving, each pilot may boast, which everyone hears and which secretly steadies his nerve."""

    name = decision = "boast"

    def open(self, transition):
        side = transition.config.moving_side(transition.state)
        transition.update(asked=tuple(plane.id for plane in transition.state.aloft(side)))

    def orders(self, config, state, aircraft):
        return iter(["boast", "keep quiet"])

    def preview(self, config, state, aircraft, order):
        if order not in self.orders(config, state, aircraft):
            raise immelmann.IllegalOrder("Orders", "answer 'boast' or 'keep quiet'")
        return state.planes[aircraft].preview(order)

    def take(self, transition, aircraft, order):
        self.preview(transition.config, transition.state, aircraft, order)
        transition.excuse(aircraft)
        if order == "boast":
            transition.put(NERVE.put(transition.state.planes[aircraft], transition.dice.roll()))
            transition.state = BOASTS.put(transition.state, (*BOASTS.get(transition.state), aircraft))


def boasting(parts, charts):
    return parts.with_phase(Boasting(), after="move")


@pytest.fixture
def boasted(register_variant):
    register_variant("richthofen", BOASTING, boasting)
    game = immelmann.new_game(scenario(german(), allied(), turns=3), ["boasting"], seed=1)
    game.play("g", "F8")
    game.play("g", "boast", dice=[5])
    return game


def test_a_public_slot_is_in_every_view_and_a_secret_one_only_in_its_owners(boasted):
    assert boasted.view("g")["aircraft"]["g"]["nerve"] == 5
    for viewer in (["a"], []):
        assert boasted.view(*viewer)["sequence"]["boasts"] == ["g"]
        assert "nerve" not in boasted.view(*viewer)["aircraft"]["g"]


def test_slots_are_imagined_from_what_the_viewer_knows(boasted):
    own, enemys = (immelmann.imagine(boasted.view(viewer)).state for viewer in "ga")
    assert (BOASTS.get(own), NERVE.get(own.planes["g"])) == (("g",), 5)
    assert (BOASTS.get(enemys), NERVE.get(enemys.planes["g"])) == (("g",), 0)


def test_slots_are_saved_and_bots_play_the_new_decision(boasted, tmp_path):
    boasted.save(tmp_path / "game.json")
    loaded = immelmann.load(tmp_path / "game.json")
    assert loaded.view("g") == boasted.view("g")
    for level in ("novice", "veteran"):
        assert verify(play_out(loaded.copy(), level)).difference is None


def test_a_record_that_needs_an_absent_variant_says_so(boasted, tmp_path):
    boasted.save(tmp_path / "game.json")
    registry.rule_systems()["richthofen"].variant_list.pop()
    setup._restore.cache_clear()
    with pytest.raises(immelmann.InputError) as error:
        immelmann.load(tmp_path / "game.json")
    assert "needs the variant 'boasting', which is not installed" in str(error.value)
    assert "damaged" not in str(error.value)


def test_a_record_that_needs_an_absent_game_says_so(boasted, tmp_path):
    boasted.save(tmp_path / "game.json")
    record = json.loads((tmp_path / "game.json").read_text(encoding="utf-8"))
    record["scenario"]["rules"] = "blue-max"
    (tmp_path / "game.json").write_text(json.dumps(record), encoding="utf-8")
    with pytest.raises(immelmann.InputError, match="needs the rule system 'blue-max', which is not"):
        immelmann.load(tmp_path / "game.json")


@pytest.mark.parametrize(
    ("rules", "variant", "message"),
    [
        ("richtofen", BOASTING, "did you mean 'richthofen'"),
        ("richthofen", "boasting", "a Variant and a function"),
        ("richthofen", Variant("basic", "", "", ""), "named 'basic' already"),
        ("richthofen", Variant("x", "", "", "", needs=("advance",)), "did you mean 'advanced'"),
        ("richthofen", Variant("x", "", "", "", slots=(Slot("ammo", int, 0, Plane),)), "'ammo' has a name"),
    ],
)
def test_a_bad_registration_is_refused_and_changes_nothing(register_variant, rules, variant, message):
    before = registry.rule_systems()["richthofen"].variants
    with pytest.raises(immelmann.InputError, match=message):
        register_variant(rules, variant, boasting)
    assert registry.rule_systems()["richthofen"].variants == before


def test_two_layers_on_one_part_both_count_and_the_part_calls_them():
    @dataclass(frozen=True)
    class Engine:
        power: int

        def speed(self):
            return self.power

        def report(self):
            return f"speed {self.speed()}"

    @dataclass(frozen=True)
    class Boosted(Engine):
        boost: int = 0

        def speed(self):
            return super().speed() + self.boost

    class Doubled(Engine):
        def speed(self):
            return super().speed() * 2

    wrapped = wrap(wrap(Engine(3), Boosted, boost=1), Doubled)
    assert wrapped.report() == "speed 8"
    assert replace(wrapped, power=4).report() == "speed 10"


def test_the_released_names_of_the_parts_still_work(register_variant):
    from immelmann.rules.richthofen.fight import Parts

    class Weather:
        def show(self, state, viewer, view):
            view["weather"] = "fog"

        def imagine(self, view, state, dice):
            return state

    def apply(parts: Parts, charts):
        bars = (*parts.bars, lambda state, firer, target: immelmann.IllegalOrder("fog", "it is too foggy"))
        return replace(parts, bars=bars, windows=(*parts.windows, Weather()))

    register_variant("richthofen", Variant("fog", "Fog", "", ""), apply)
    game = immelmann.new_game(scenario(german(), allied(at=(21, 17), facing="N")), ["fog"])
    assert game.view()["weather"] == "fog"
    assert not game.preview("g", "F8")["shots"]


@pytest.mark.parametrize(("rules", "duel"), [("circus", "camel-v-albatros"), ("patrol", "se5a-v-albatros")])
def test_a_variant_may_still_take_no_charts(register_variant, rules, duel):
    def apply(parts):
        return replace(parts, actions={"wave": lambda transition, _: transition.log("wave", "", "Hello.")})

    register_variant(rules, Variant("waving", "Waving", "", ""), apply)
    game = immelmann.new_game(duel, ["waving"])
    game.act("wave")
    assert events(game, "wave")


def test_an_installed_package_adds_its_variant_and_a_broken_one_only_warns(tmp_path):
    (tmp_path / "house.py").write_text(
        "import immelmann\n"
        "from immelmann.core.variants import Variant\n"
        "immelmann.register_variant('circus', Variant('calm', 'Calm', '', ''), lambda parts, charts: parts)\n"
    )
    (tmp_path / "house-1.dist-info").mkdir()
    (tmp_path / "house-1.dist-info/METADATA").write_text("Metadata-Version: 2.1\nName: house\nVersion: 1\n")
    (tmp_path / "house-1.dist-info/entry_points.txt").write_text(
        "[immelmann.variants]\nbroken = no_such_module\ncalm = house\n"
    )
    program = "import immelmann; print(immelmann.new_game('camel-v-albatros', ['calm']).view()['scenario'])"
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert "'variants': ['calm']" in run.stdout
    assert "The plug-in 'broken' could not be loaded" in run.stderr


def test_a_variant_with_a_chart_of_its_own_shares_the_parts_that_it_leaves_alone():
    """Tables are cached by the part, so a second copy would have all of them built again."""
    games = (immelmann.new_game("pup-v-albatros", variants) for variants in ([], ["maneuver-cards"]))
    plain, with_cards = (game.setup.rules.config.parts for game in games)
    assert with_cards.flight is plain.flight and with_cards.gunnery is plain.gunnery
    assert with_cards.eligibility is not plain.eligibility
