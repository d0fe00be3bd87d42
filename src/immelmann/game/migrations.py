"""Brings what an earlier release stored up to date, as it is loaded.

A newer rating, or a newer field of the state or the scenario, needs nothing here: it takes its Struct's
default.
"""

from statistics import mode

import msgspec

from immelmann.core.charts import Chart, Charts
from immelmann.core.system import RuleSystem
from immelmann.game.setup import charts_in_use


def with_newer_charts(system: RuleSystem, variants: list[str], stored: Charts) -> Charts:
    """Return a record's charts, with any chart, column or row that it lacks taken from today's."""
    defaults = {each.name for each in msgspec.structs.fields(system.check.ratings_type) if not each.required}
    charts = dict(stored)
    for name, today in charts_in_use(system, variants).items():
        chart = stored.get(name, today)
        for column in today.columns:
            if column not in chart.columns and not (name == "aircraft" and column in defaults):
                chart = _with_column(chart, today, column)
        charts[name] = chart if name == "aircraft" else _with_rows(chart, today)
    return charts


def _with_rows(chart: Chart, today: Chart) -> Chart:
    """Return the chart with each of today's rows that it lacks, since the rules look rows up by name."""
    rows, marks = dict(chart.rows), dict(chart.marks)
    for key in (each for each in today.rows if each not in chart.rows):
        cells = [today.cells(key)[column] for column in chart.columns]
        rows[key], marks[key] = tuple(value for value, _ in cells), "".join(mark for _, mark in cells)
    return Chart(chart.columns, rows, marks)


def _with_column(chart: Chart, today: Chart, column: str) -> Chart:
    """Return the chart with one of today's columns. A row that its owner added takes the commonest value."""
    usual = mode(today.row(key)[column] for key in today.rows), "S"
    cells = {key: today.cells(key).get(column, usual) for key in chart.rows}
    rows = {key: (*chart.rows[key], value) for key, (value, _) in cells.items()}
    marks = {key: chart.marks[key] + mark for key, (_, mark) in cells.items()}
    return Chart((*chart.columns, column), rows, marks)
