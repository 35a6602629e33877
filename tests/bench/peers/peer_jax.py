"""Rollouts in JAX, batched. It runs under a Python of its own, and prints its figures as JSON.

Usage: peer_jax.py SEED NOISE
"""

import json
import sys
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np

from trial import HIDDEN, MEMBERS, OUTPUTS, PREDATORS, SIZE, SPEED, TICKS, Trial, time_ticks

# One generation, and the generations of several runs at once, which spreads JAX's overheads.
BATCHES = (MEMBERS, 4 * MEMBERS, 16 * MEMBERS)


def at_full_speed(x, y):
    scale = SPEED * jax.lax.rsqrt(x * x + y * y + 1e-30)
    return x * scale, y * scale


def wrap(value):
    return value - SIZE * jnp.round(value / SIZE)


def chase(weights, x, y):
    """Members lie along the last axis. Sums are written out: XLA fuses them into one loop."""
    inputs = weights[:3 * HIDDEN].reshape(HIDDEN, 3, PREDATORS, -1)
    hidden = jnp.tanh(inputs[:, 0] * x + inputs[:, 1] * y + inputs[:, 2])
    layer = weights[3 * HIDDEN:].reshape(OUTPUTS, HIDDEN + 1, PREDATORS, -1)
    north, south, east, west, stay = sum(
        (layer[:, unit] * hidden[unit] for unit in range(HIDDEN)), layer[:, HIDDEN])
    moves = stay <= jnp.maximum(jnp.maximum(north, south), jnp.maximum(east, west))
    step_x, step_y = at_full_speed(east - west, north - south)
    return step_x * moves, step_y * moves


@jax.jit
def score(key, away, weights, noise, contact):
    count = weights.shape[-1]
    errors = jax.random.normal(key, (TICKS, count)) * noise * jnp.pi
    start = jnp.linalg.norm(away, axis=1).sum()

    def tick(state, turn):
        x, y, fitness, over = state
        cosine, sine = turn
        push = jax.lax.rsqrt(x * x + y * y) ** 3
        push_x, push_y = sum(x * push), sum(y * push)
        flight_x, flight_y = at_full_speed(push_x * cosine - push_y * sine,
                                           push_x * sine + push_y * cosine)
        step_x, step_y = chase(weights, x, y)
        x, y = wrap(x + flight_x - step_x), wrap(y + flight_y - step_y)
        a, b, c = jnp.sqrt(x * x + y * y)
        caught = jnp.minimum(a, jnp.minimum(b, c)) < contact
        fitness = jnp.where(over, fitness, jnp.where(caught, 200, start) - (a + b + c) / 10)
        return (x, y, fitness, over | caught), None

    first = (jnp.tile(away[:, :1], count), jnp.tile(away[:, 1:], count), jnp.zeros(count),
             jnp.zeros(count, bool))
    return jax.lax.scan(tick, first, (jnp.cos(errors), jnp.sin(errors)))[0][2]


def score_batch(trial, count, noise):
    weights = np.repeat(trial.team.T[:, :, None], count, axis=2)
    weights[:, 0] = np.tile(trial.population.T, count // MEMBERS)
    call = partial(score, jax.random.key(0), jnp.asarray(trial.away), jnp.asarray(weights),
                   float(noise), 0.0)
    return lambda: call().block_until_ready()


if __name__ == "__main__":
    drawn = Trial.draw(int(sys.argv[1]))
    level = float(sys.argv[2])
    print(json.dumps({
        "version": jax.__version__,
        "noiseless": score_batch(drawn, MEMBERS, 0)().tolist(),
        "noisy": score_batch(drawn, MEMBERS, level)().tolist(),
        "nanoseconds": {count: time_ticks(score_batch(drawn, count, level)) for count in BATCHES},
    }))
