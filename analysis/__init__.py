"""Playing runs and making sense of them: options, stored runs, estimates and the report."""
