"""Rollouts in Numba, two ways: as one would write them, and laid out for LLVM to vectorise."""

import math

import numba
import numpy as np

from trial import HIDDEN, MEMBERS, OUTPUTS, PREDATORS, SIZE, SPEED, TICKS, WEIGHTS

F = np.float32
LAYER = HIDDEN + 1
compiled = numba.njit(fastmath=True, error_model="numpy")
# For functions that allocate nothing: no counting of references.
lean = numba.njit(fastmath=True, error_model="numpy", _nrt=False)


@lean
def wrap(value):
    value = value - F(SIZE) if value >= F(SIZE / 2) else value
    return value + F(SIZE) if value < F(-SIZE / 2) else value


@lean
def at_full_speed(x, y):
    scale = F(SPEED) / math.sqrt(x * x + y * y + F(1e-30))
    return x * scale, y * scale


@lean
def steer(north, south, east, west, stay):
    x, y = at_full_speed(east - west, north - south)
    moves = F((stay <= north) | (stay <= south) | (stay <= east) | (stay <= west))
    return x * moves, y * moves


@compiled
def roll_out(away, team, noise, contact):
    """Plays one slice in place in `away`. Returns the fitness, the ticks and whether it caught."""
    hidden = np.empty(HIDDEN, F)
    outputs = np.empty(OUTPUTS, F)
    distances = np.sqrt(away[:, 0] ** 2 + away[:, 1] ** 2)
    start = distances.sum()
    for tick in range(TICKS):
        x = y = F(0)
        for i in range(PREDATORS):
            x += away[i, 0] / distances[i] ** 3
            y += away[i, 1] / distances[i] ** 3
        error = F(noise * math.pi * np.random.standard_normal())
        cosine, sine = math.cos(error), math.sin(error)
        flight_x, flight_y = at_full_speed(x * cosine - y * sine, x * sine + y * cosine)
        caught = False
        for i in range(PREDATORS):
            for unit in range(HIDDEN):
                hidden[unit] = math.tanh(team[i, 3 * unit] * away[i, 0] + team[i, 3 * unit + 2]
                                         + team[i, 3 * unit + 1] * away[i, 1])
            for output in range(OUTPUTS):
                first = 3 * HIDDEN + output * (HIDDEN + 1)
                total = team[i, first + HIDDEN]
                for unit in range(HIDDEN):
                    total += team[i, first + unit] * hidden[unit]
                outputs[output] = total
            x, y = steer(outputs[0], outputs[1], outputs[2], outputs[3], outputs[4])
            away[i, 0] = wrap(away[i, 0] + flight_x - x)
            away[i, 1] = wrap(away[i, 1] + flight_y - y)
            distances[i] = math.sqrt(away[i, 0] ** 2 + away[i, 1] ** 2)
            caught |= distances[i] < contact
        if caught:
            return 200 - distances.sum() / 10, tick + 1, True
    return start - distances.sum() / 10, TICKS, False


@compiled
def score_plainly(away, team, population, role, noise, contact):
    team = team.copy()
    fitness = np.empty(len(population), F)
    for member in range(len(population)):
        team[role] = population[member]
        fitness[member] = roll_out(away.copy(), team, noise, contact)[0]
    return fitness


@lean
def fast_tanh(x):
    """Lambert's continued fraction, cut at seven terms. Error under 1e-4."""
    x = x if x < F(4.97) else F(4.97)
    x = x if x > F(-4.97) else F(-4.97)
    square = x * x
    return (x * (F(135135) + square * (F(17325) + square * (F(378) + square)))
            / (F(135135) + square * (F(62370) + square * (F(3150) + square * F(28)))))


@lean
def add_five(layer, hidden, at):
    """Written out, because Numba does not unroll an inner loop before it vectorises."""
    return (layer[at] * hidden[at] + layer[at + MEMBERS] * hidden[at + MEMBERS]
            + layer[at + 2 * MEMBERS] * hidden[at + 2 * MEMBERS]
            + layer[at + 3 * MEMBERS] * hidden[at + 3 * MEMBERS]
            + layer[at + 4 * MEMBERS] * hidden[at + 4 * MEMBERS])


@lean
def flee(flight, first, second, third, cosines, sines):
    m = 0
    while m < MEMBERS:
        a, b, c = first[2 * MEMBERS + m], second[2 * MEMBERS + m], third[2 * MEMBERS + m]
        a, b, c = F(1) / (a * a * a), F(1) / (b * b * b), F(1) / (c * c * c)
        x = first[m] * a + second[m] * b + third[m] * c
        y = first[MEMBERS + m] * a + second[MEMBERS + m] * b + third[MEMBERS + m] * c
        flight[m], flight[MEMBERS + m] = at_full_speed(x * cosines[m] - y * sines[m],
                                                       x * sines[m] + y * cosines[m])
        m += 1


@lean
def excite(levels, inputs, xs, ys):
    m = 0
    while m < MEMBERS:
        levels[m] = fast_tanh(inputs[m] * xs[m] + inputs[MEMBERS + m] * ys[m]
                              + inputs[2 * MEMBERS + m])
        m += 1


@lean
def combine(sums, layer, hidden):
    m = 0
    while m < MEMBERS:
        sums[m] = (layer[HIDDEN * MEMBERS + m] + add_five(layer, hidden, m)
                   + add_five(layer, hidden, 5 * MEMBERS + m))
        m += 1


@lean
def think(outputs, hidden, weights, xs, ys):
    """These loops use `while`, because Numba 0.56 leaves them scalar when written with `range`."""
    for unit in range(HIDDEN):
        excite(hidden[unit * MEMBERS:], weights[3 * unit * MEMBERS:], xs, ys)
    for output in range(OUTPUTS):
        combine(outputs[output * MEMBERS:], weights[(3 * HIDDEN + output * LAYER) * MEMBERS:],
                hidden)


@lean
def move(place, flight, outputs):
    for m in range(MEMBERS):
        x, y = steer(outputs[m], outputs[MEMBERS + m], outputs[2 * MEMBERS + m],
                     outputs[3 * MEMBERS + m], outputs[4 * MEMBERS + m])
        x = wrap(place[m] + flight[m] - x)
        y = wrap(place[MEMBERS + m] + flight[MEMBERS + m] - y)
        place[m], place[MEMBERS + m], place[2 * MEMBERS + m] = x, y, math.sqrt(x * x + y * y)


@lean
def judge(fitness, playing, places, start, contact):
    """Returns how many members play on."""
    count = F(0)
    for m in range(MEMBERS):
        a, b, c = places[0, 2, m], places[1, 2, m], places[2, 2, m]
        caught = F((a < contact) | (b < contact) | (c < contact))
        score = start + caught * (F(200) - start) - (a + b + c) * F(0.1)
        fitness[m] += playing[m] * (score - fitness[m])
        playing[m] *= F(1) - caught
        count += playing[m]
    return count


@lean
def play(fitness, playing, rows, places, weights, flight, hidden, outputs, cosines, sines, start,
         contact):
    for tick in range(TICKS):
        flee(flight, rows[0], rows[1], rows[2], cosines[tick], sines[tick])
        for i in range(PREDATORS):
            think(outputs, hidden, weights[i], places[i, 0], places[i, 1])
            move(rows[i], flight, outputs)
        if judge(fitness, playing, places, start, contact) == 0:
            break


@compiled
def score_in_lanes(away, team, population, role, cosines, sines, contact):
    """Every inner loop runs over members, with no call or branch, so that it vectorises."""
    weights = np.empty((PREDATORS, WEIGHTS * MEMBERS), F)
    rows = np.empty((PREDATORS, 3 * MEMBERS), F)
    places = rows.reshape(PREDATORS, 3, MEMBERS)  # x and y to the prey, and the distance
    for i in range(PREDATORS):
        places[i, 0], places[i, 1] = away[i, 0], away[i, 1]
        places[i, 2] = math.hypot(away[i, 0], away[i, 1])
        for w in range(WEIGHTS):
            for m in range(MEMBERS):
                weights[i, w * MEMBERS + m] = population[m, w] if i == role else team[i, w]
    start = places[:, 2, 0].sum()
    fitness, playing = np.zeros(MEMBERS, F), np.ones(MEMBERS, F)
    hidden = np.empty(HIDDEN * MEMBERS, F)
    flight, outputs = np.empty(2 * MEMBERS, F), np.empty(OUTPUTS * MEMBERS, F)

    play(fitness, playing, rows, places, weights, flight, hidden, outputs, cosines, sines, start,
         contact)
    return fitness


def score_vectorised(random, away, team, population, role, noise, contact):
    """NumPy's own noise and trigonometry are faster than Numba's."""
    errors = random.standard_normal((TICKS, len(population)), F) * F(noise * math.pi)
    return score_in_lanes(away, team, population, role, np.cos(errors), np.sin(errors), F(contact))
