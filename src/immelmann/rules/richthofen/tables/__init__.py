"""The machinery that lists a move's results in bulk. It holds no rule, but asks the rulebook for each.

`moves` is the way in. `reach` finds where a move can end, `shots` what each end earns, and `paths` follows
whole paths where a rule needs that. `results` puts those together, and `steering` builds one path by steps.
"""
