"""Whole learning runs of the `combined` variant on DEAP, with the fastest peer's rollouts."""

import math
import random

import numpy as np
from deap import base, creator, tools

import peer_numba
from trial import MEMBERS, PREDATORS, SIZE, TICKS, WEIGHTS

GENERATIONS = 20
MAX_TICKS = 2000
CONTACT = 12.0
MUTATION_SCALE = 0.1
RESCALE_FACTOR = 4
AGE_REWARD = 0.005

creator.create("Fitness", base.Fitness, weights=(1.0, 1.0))
creator.create("Network", list, fitness=creator.Fitness, age=0)


def draw_network():
    return creator.Network(random.uniform(-1, 1) for _ in range(WEIGHTS))


def breed(survivors):
    """A child, and the network that it is first scored as."""
    mother, father = (creator.Network(parent) for parent in tools.selRandom(survivors, 2))
    child = tools.cxOnePoint(mother, father)[0]
    scored_as = list(child)
    weight, step = random.randrange(WEIGHTS), random.gauss(0, MUTATION_SCALE)
    child[weight] += step
    scored_as[weight] += RESCALE_FACTOR * step
    return child, scored_as


def train(population, score):
    scored_as = population
    for generation in range(GENERATIONS):
        if generation > 0:
            survivors = tools.selBest(population, MEMBERS // 2)
            children, rescaled = zip(*(breed(survivors) for _ in range(MEMBERS // 2)))
            for survivor in survivors:
                survivor.age += 1
            population[:] = survivors + list(children)
            scored_as = survivors + list(rescaled)
        for member, fitness in zip(population, score(np.array(scored_as, np.float32)).tolist()):
            reward = abs(fitness) * AGE_REWARD * 2 * math.log(member.age + 1)
            member.fitness.values = (fitness + reward, member.age)
    return tools.selBest(population, 1)[0]


def run(seed, noise):
    """Returns whether the prey was caught, and the ticks played."""
    random.seed(seed)
    generator = np.random.default_rng(seed)
    prey = np.zeros(2)
    while np.hypot(*prey) < CONTACT:
        prey = generator.uniform(-SIZE / 2, SIZE / 2, 2)
    away = np.tile(prey, (PREDATORS, 1)).astype(np.float32)
    populations = [[draw_network() for _ in range(MEMBERS)] for _ in range(PREDATORS)]
    team = np.array([population[0] for population in populations], np.float32)

    for played in range(0, MAX_TICKS, TICKS):
        role = played // TICKS % PREDATORS
        ahead = away.copy()
        peer_numba.roll_out(ahead, team, noise, CONTACT)
        best = train(populations[role], lambda members: peer_numba.score_vectorised(
            generator, ahead, team, members, role, noise, CONTACT))
        _, ticks, caught = peer_numba.roll_out(away, team, 0.0, CONTACT)
        if caught and played + ticks <= MAX_TICKS:
            return True, played + ticks
        team[role] = best
    return False, MAX_TICKS
