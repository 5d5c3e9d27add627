"""The lab's questions."""
