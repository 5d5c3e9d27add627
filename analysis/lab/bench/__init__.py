"""The lab's bench."""
