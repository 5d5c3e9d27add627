"""The bench: every card and value of the rules, the forms that change them, and the variants that result."""
