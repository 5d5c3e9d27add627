"""What `tune` and `learn` share: their matches, and measuring a gain."""
