"""This package runs a club on a server: its members, rosters, events, results and notices.

Most modules keep one kind of thing in the games' database. Their functions take its connection, and leave the
transaction to the caller. `store.ClubStore` ties the club to the hosted games, and `routes` answers the page.
"""
