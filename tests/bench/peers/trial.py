"""The work that every peer does: one generation's rollouts in the default pursuit world."""

import time
from typing import NamedTuple

import numpy as np

PREDATORS = 3
HIDDEN = 10
OUTPUTS = 5
WEIGHTS = 3 * HIDDEN + OUTPUTS * (HIDDEN + 1)
MEMBERS = 64
TICKS = 60
SIZE = 100.0
SPEED = 1.5


class Trial(NamedTuple):
    """Each member steers the first predator. The layout is that of rt-pursuit-bench.h."""

    prey: np.ndarray
    predators: np.ndarray
    team: np.ndarray
    population: np.ndarray

    @classmethod
    def draw(cls, seed):
        random = np.random.default_rng(seed)
        parts = (random.uniform(0, SIZE, 2), random.uniform(0, SIZE, (PREDATORS, 2)),
                 random.uniform(-1, 1, (PREDATORS, WEIGHTS)),
                 random.uniform(-1, 1, (MEMBERS, WEIGHTS)))
        return cls(*(part.astype(np.float32) for part in parts))

    def pack(self):
        return b"".join(part.tobytes() for part in self)

    @property
    def away(self):
        """From each predator to the prey, the shortest way round."""
        return ((self.prey - self.predators + SIZE / 2) % SIZE - SIZE / 2).astype(np.float32)


def time_ticks(score, seconds=1.0):
    """Nanoseconds of processor time for each rollout-tick of `score`, after compilation."""
    rollouts = np.size(score())
    calls = 0
    began = time.process_time()
    while time.process_time() < began + seconds:
        score()
        calls += 1
    return (time.process_time() - began) * 1e9 / (calls * rollouts * TICKS)
