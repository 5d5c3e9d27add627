"""The lab's picture."""
