"""The fairness picture: win rates of one or two variants, from games that are played while it is watched."""
