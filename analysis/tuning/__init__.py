"""Improving a strategy's weights by play: `tune` for users, and `adapt` for other experiments."""

from analysis.tuning.adapting import adapt, adapt_match, can_adapt
from analysis.tuning.session import Tuned, tune

__all__ = ["Tuned", "adapt", "adapt_match", "can_adapt", "tune"]
