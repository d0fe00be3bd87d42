"""A study's results as plain data, which every form of report is made from."""

import csv
import io
from collections.abc import Iterator

from immelmann.core.data import Json
from immelmann.core.words import as_text, count, listed
from immelmann.lab.measures import MEASURES
from immelmann.lab.run import Results
from immelmann.lab.study import Study
from immelmann.lab.tally import RESULTS


def _charts_with(study: Study, mark: str) -> list[str]:
    charts = (each for arms in study.groups for arm in arms for each in arm.setup().charts.items())
    return sorted({name for name, chart in charts if any(mark in marks for marks in chart.marks.values())})


def findings(study: Study, results: Results) -> Json:
    arms = [
        {
            "name": arm.name,
            "variants": list(arm.setup().scenario.variants),
            "games": tally.games,
            "measures": tally.estimates(index),
            "lengths": sorted(
                [*kind, games] for kind, games in tally.lengths[index].items() if kind[0] in RESULTS
            ),
            "typical": tally.typical(index),
        }
        for group, tally in zip(study.groups, results.tallies, strict=True)
        for index, arm in enumerate(group)
    ]
    for arm, (allied, german) in zip(arms, study.pairings, strict=False):
        arm |= {"allied": allied, "german": german}
    compared = {} if study.pairings else MEASURES
    return {
        "title": study.title,
        "bot": study.bot,
        "games": study.games,
        "seed": study.seed,
        "arms": arms,
        "differences": {name: results.tallies[0].difference(measure) for name, measure in compared.items()},
        "skipped": list(study.skipped),
        "stand_in_charts": _charts_with(study, "S"),
        "owners_charts": _charts_with(study, "O"),
        "failures": results.failures,
        "resumed_games": results.resumed,
        "games_per_second": round(results.games_per_second, 1),
    }


def figure(name: str, value: float, signed: bool = False) -> str:
    sign = "+" if signed or name == "first_mover_edge" else ""
    return f"{100 * value:{sign}.1f}%" if MEASURES[name].share else f"{value:{sign}.2f}"


def span(name: str, found: Json, signed: bool = False) -> str:
    return " to ".join(figure(name, each, signed).removesuffix("%") for each in found["interval"])


def cell(name: str, found: Json | None, signed: bool = False) -> str:
    return f"{figure(name, found['value'], signed)} ({span(name, found, signed)})" if found else "none"


def shown(found: Json) -> list[str]:
    """The measures that have something to say. Only Dawn Patrol has shots from the top and bottom."""

    def silent(name: str, each: Json | None) -> bool:
        return not each or (name in ("shots_top", "shots_bottom") and not each["value"])

    return [
        name for name in MEASURES if not all(silent(name, arm["measures"][name]) for arm in found["arms"])
    ]


def headline(found: Json) -> str:
    if not found["differences"]:
        return "The Allies' score in each pairing, with a draw as half."
    name, change = found["arms"][1]["name"], found["differences"]["allied_score"]
    before, after = (
        figure("allied_score", arm["measures"]["allied_score"]["value"]) for arm in found["arms"]
    )
    if not change["clear"]:
        return f"{name}, there is no clear difference in who wins: the Allies score {after} against {before}."
    return (
        f"{name}, the Allies' score {'rises' if change['value'] > 0 else 'falls'} from {before} to {after}."
    )


def caveats(found: Json) -> Iterator[str]:
    yield (
        f"It rests on {count(found['games'], 'game')} an arm from seed {found['seed']}, "
        f"with {found['bot']} flying both sides. People, or another bot, may fly otherwise."
    )
    if found["stand_in_charts"]:
        yield f"These charts hold stand-ins for the boxed game's values: {listed(found['stand_in_charts'])}."
    if found["owners_charts"]:
        yield f"These hold values of your own: {listed(found['owners_charts'])}."
    yield "Intervals are 95%." + " About one measure in twenty will seem to differ by chance." * bool(
        found["differences"]
    )
    if found["failures"]:
        yield f"{count(found['failures'], 'decision')} of the bot's failed, and gave way to a legal order."
    if found["skipped"]:
        yield f"{count(len(found['skipped']), 'pairing')} could not start, such as {found['skipped'][0]}."


def matchups(found: Json) -> tuple[list[str], dict[str, list[Json | None]]]:
    """The German types, and for each Allied type its score against each."""
    scores = {(arm["allied"], arm["german"]): arm["measures"]["allied_score"] for arm in found["arms"]}
    germans = list(dict.fromkeys(german for _, german in scores))
    return germans, {allied: [scores.get((allied, german)) for german in germans] for allied, _ in scores}


def as_csv(found: Json) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["arm", "measure", "value", "low", "high", "verdict", "games", "bot", "stand_in_charts"])
    basis = found["games"], as_text(found["bot"]), " ".join(found["stand_in_charts"])
    tables = [
        *((arm["name"], arm["measures"]) for arm in found["arms"]),
        ("Difference", found["differences"]),
    ]
    for arm, measures in tables:
        for name, each in measures.items():
            if each:
                writer.writerow(
                    [as_text(arm), name, each["value"], *each["interval"], each.get("verdict"), *basis]
                )
    return text.getvalue()
