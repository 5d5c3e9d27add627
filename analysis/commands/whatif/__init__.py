"""What `compare`, `sweep` and `price` share."""
