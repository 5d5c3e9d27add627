"""Perseverance: Castaway Chronicles. The Glory of its Chronicle campaign, without the Episodes' games."""
