"""Missions: what a side scores for, besides damage."""
