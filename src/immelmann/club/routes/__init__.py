"""These are the club's routes, which only a server has. `club.access` says who may use each.

Those under /api are a promise: add to them, and rename nothing.
"""

from immelmann.club.routes import games, membership, pages, rosters, seasons

CLUB_ROUTES = [route for module in (games, membership, pages, rosters, seasons) for route in module.routes]
