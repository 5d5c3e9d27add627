"""What every command that plays games runs on. docs/architecture.md has the overview."""
