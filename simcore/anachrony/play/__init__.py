"""The rules, one file for each phase or family of actions. `engine.advance` plays them."""
