"""A folder for each question. Its `command.py` has the public function."""
