"""What every command that plays games runs on. docs/contributing/architecture.md has the overview."""
