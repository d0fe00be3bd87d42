"""This package runs the routes inside a browser, under Pyodide, where there is no server."""
