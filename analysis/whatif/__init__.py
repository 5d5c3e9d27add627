"""What a change to the rules would do: `comparing`, `sweeping` and `pricing` each answer one question."""
