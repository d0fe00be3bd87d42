"""Flight school is a course of lessons, each played as a hosted game against a scripted enemy.

Nothing is stored but the game itself. How a lesson stands is worked out afresh from the orders in its record.
"""
