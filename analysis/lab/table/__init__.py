"""The lab's table."""
