"""Warp's Edge with its Anomaly expansion: the bag of tokens, without the enemies."""
