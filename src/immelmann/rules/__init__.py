"""The rule systems. Each is pure: no clock, file, network or global random number."""
