"""The balance report of a run."""
