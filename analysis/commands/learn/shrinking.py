"""A small network's first weights: those units of a large one that best stand in for all of them."""

from collections.abc import Iterator

import numpy as np

from analysis.commands.learn.classroom import Classroom, Manner
from analysis.commands.learn.syllabus import Syllabus
from strategies.learned.network import Size, Weights, size_of

WATCHED_UPDATES = 4


def _stand_ins(units: np.ndarray, uses: np.ndarray, count: int) -> tuple[list[int], np.ndarray]:
    """So many of the units, and the mix of them that comes nearest to each unit.

    `units` is by decision and unit, and `uses` by unit and whatever is worked out from them. One after
    another, that unit is kept which explains the most of what those before it leave unexplained.
    """
    products = units.T @ units / len(units) + 1e-4 * np.eye(units.shape[1])
    left, kept = products.copy(), list[int]()
    for _ in range(count):
        gains = np.square(left @ uses).sum(axis=1) / (left.diagonal() + 1e-9)
        gains[kept] = -1
        kept.append(best := int(gains.argmax()))
        left -= np.outer(left[best], left[best]) / left[best, best]
    return kept, np.linalg.solve(products[np.ix_(kept, kept)], products[kept])


def _watch(weights: Weights, syllabus: Syllabus, classroom: Classroom) -> Iterator[np.ndarray]:
    """What the first layer and the policy give in a few games, by decision and unit."""
    seen = []
    for update in range(WATCHED_UPDATES):
        classroom.play(
            weights, [one._replace(games=1) for one in syllabus.exercises(update)], Manner(0, 0, 0)
        )
        seen.append(classroom.units())
    return map(np.concatenate, zip(*seen, strict=True))


def shrunk(weights: Weights, size: Size, syllabus: Syllabus, classroom: Classroom) -> Weights:
    """All of the small network's policies start alike."""
    first, second = _watch(weights, syllabus, classroom)
    links, policy = weights["links"], size_of(weights).policy
    kept, mix = _stand_ins(second, weights["terms"].T, size.policy)
    terms, links = weights["terms"] @ mix.T, np.hstack([*[links[:, kept]] * size.policies, links[:, policy:]])
    mean = first.mean(axis=0)
    kept, mix = _stand_ins(
        first - mean, links[:-1, : size.policy] * np.linalg.norm(terms, axis=0), size.first
    )
    fewer = mix @ links[:-1]
    biases = links[-1] + mean @ links[:-1] - mean[kept] @ fewer
    changed = {"inputs": weights["inputs"][:, kept], "links": np.vstack([fewer, biases]), "terms": terms}
    return weights | {part: np.ascontiguousarray(values, np.float32) for part, values in changed.items()}
