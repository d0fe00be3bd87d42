"""These are the routes and pages, written without a web framework.

The server hands them to Litestar, and the browser edition answers them with `routes.dispatch`.
"""
