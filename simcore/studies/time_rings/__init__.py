"""The Game of Time (Time-Rings): its economy, units and sieges, without the board."""
