"""Pages of findings, charts and tables, and the wording that they share. Knows no command."""
