"""What the commands that mend a game share: who must be even, what may change, and an edit in words."""
