"""This is the one list of the routes that the server and the browser edition share."""

from immelmann.routes import api, charts, editor, games, lab, moves, pages, quick_fight, school

ROUTES = [
    route
    for module in (api, charts, editor, games, lab, moves, pages, quick_fight, school)
    for route in module.routes
]
