"""This package runs games for their players: seats, orders, clocks, chat, move options and replays.

It imports no web framework and starts no process or thread, so it can run wherever Python does. Whoever uses
it makes a `GameHost` from the parts that `interfaces` describes. For each request he awaits `GameHost.load`,
turns the token into a `Caller` with `seats.identify`, and passes that to the other modules. They return what
is to be sent as JSON, or raise an `IllegalOrder`, an `InputError` or a `Refusal`.
"""
