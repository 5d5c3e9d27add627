"""Strategies in users' Python files. `views` is all that such a file sees, whether it is compiled or not."""
