"""How far each weight moves, given the slopes: SOAP (Vyas and others, 2024).

That is Adam, run along the principal axes of each matrix's recent slopes. Inputs that are nearly always on
together then learn no faster than one that is rare, and no unit dies of being pushed by all of them at once.
"""

import numpy as np

from strategies.learned.network import Weights

MOMENTUM, MEMORY, AXES_MEMORY = 0.9, 0.99, 0.99
GATHER_EVERY, TURN_EVERY = 4, 160  # updates between looks at the slopes' axes, and between turning to them
DAMPING = 0.1  # a direction whose slopes are below this share of the usual ones moves less
DECAY = 0.02  # times the rate, the share that each weight shrinks by
LARGEST_WEIGHT = 7.9  # the most that a network's file holds


class Optimiser:
    """`state` is plain arrays, from which another can go on."""

    def __init__(self, state: dict[str, np.ndarray] | None = None) -> None:
        self.state = state or {}

    def step(self, weights: Weights, slopes: Weights, rate: float, update: int) -> None:
        """Move the weights up the slopes. Updates are numbered from 0."""
        for part, slope in slopes.items():
            move = self._move(part, slope, update)
            weights[part] += rate * (move - DECAY * weights[part])
            weights[part].clip(-LARGEST_WEIGHT, LARGEST_WEIGHT, out=weights[part])

    def _move(self, part: str, slope: np.ndarray, update: int) -> np.ndarray:
        def kept(name: str, *shape: int) -> np.ndarray:
            if (key := f"{part} {name}") not in self.state:
                self.state[key] = np.zeros(shape, np.float32)
            return self.state[key]

        rows, columns = slope.shape
        mean, square = kept("mean", rows, columns), kept("square", rows, columns)
        by_row, by_column = kept("by row", rows, rows), kept("by column", columns, columns)
        left, right = kept("left", rows, rows), kept("right", columns, columns)
        if update % GATHER_EVERY == 0 or update < TURN_EVERY // 4:
            for spread, side in ((by_row, slope), (by_column, slope.T)):
                spread *= AXES_MEMORY
                spread += side @ side.T
        if update % TURN_EVERY == 0 or update in (8, 32) or not right.any():
            new_left, new_right = np.linalg.eigh(by_row)[1], np.linalg.eigh(by_column)[1]
            turn_left, turn_right = new_left.T @ left, right.T @ new_right
            mean[:], square[:] = turn_left @ mean @ turn_right, turn_left**2 @ square @ turn_right**2
            left[:], right[:] = new_left, new_right
        turned = left.T @ slope @ right
        mean += (1 - MOMENTUM) * (turned - mean)
        square += max(1 - MEMORY, 1 / (update + 1)) * (turned * turned - square)
        size = np.sqrt(square)
        return left @ (mean / (size + (DAMPING * float(size.mean()) + 1e-20))) @ right.T
