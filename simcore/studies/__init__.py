"""The kernels of the four other games."""
