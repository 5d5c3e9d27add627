"""The players of the smaller games, and the trials that each study has them play."""
