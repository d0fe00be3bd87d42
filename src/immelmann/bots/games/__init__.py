"""Each game's own tactics, which its `RuleSystem.tactics` names."""
