"""These functions fly a lesson of flight school without hosting it."""

from immelmann.hosting.school import course
from immelmann.hosting.school.script import scripted_order


def right_orders(lesson):
    return [exercise.order for exercise in lesson.exercises]


def flown(lesson, orders):
    """Return a lesson's game after these orders of the pupil's, and whatever the enemy does after each."""
    game = course.opening(lesson, seed=1)
    for order in [*orders, None]:
        while lesson.enemy in game.waiting:
            game.play(lesson.enemy, scripted_order(game.view(lesson.enemy), lesson.enemy))
        if order:
            game.play(lesson.pupil, order)
    return game
