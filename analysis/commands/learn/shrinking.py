"""A small network's first weights, from a large one: the units that tell the most, which stand in for the rest."""

import numpy as np

from strategies.learned.network import Size, Weights, size_of


def _stand_ins(units: np.ndarray, uses: np.ndarray, count: int) -> tuple[list[int], np.ndarray]:
    """So many of the units, and the mix of them that comes nearest to each unit.

    `units` is by decision and unit, and `uses` by unit and whatever is worked out from them. One after another,
    that unit is kept which explains the most of what those before it leave unexplained.
    """
    products = units.T @ units / len(units) + 1e-4 * np.eye(units.shape[1])
    left, kept = products.copy(), list[int]()
    for _ in range(count):
        gains = np.square(left @ uses).sum(axis=1) / (left.diagonal() + 1e-9)
        gains[kept] = -1
        kept.append(best := int(gains.argmax()))
        left -= np.outer(left[best], left[best]) / left[best, best]
    return kept, np.linalg.solve(products[np.ix_(kept, kept)], products[kept])


def shrunk(weights: Weights, size: Size, first: np.ndarray, second: np.ndarray) -> Weights:
    """`first` and `second` are what the large network's two layers gave, by decision and unit."""
    links, policy = weights["links"], size_of(weights).policy
    kept, mix = _stand_ins(second[:, :policy], weights["terms"].T, size.policy)
    terms, links = weights["terms"] @ mix.T, np.hstack([links[:, kept], links[:, policy:]])
    mean = first.mean(axis=0)
    kept, mix = _stand_ins(
        first - mean, links[:-1, : size.policy] * np.linalg.norm(terms, axis=0), size.first
    )
    fewer = mix @ links[:-1]
    biases = links[-1] + mean @ links[:-1] - mean[kept] @ fewer
    changed = {"inputs": weights["inputs"][:, kept], "links": np.vstack([fewer, biases]), "terms": terms}
    return weights | {part: np.ascontiguousarray(values, np.float32) for part, values in changed.items()}
