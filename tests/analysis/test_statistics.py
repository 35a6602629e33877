"""Intervals and tests against SciPy, and against enumeration where SciPy is not exact."""

import functools
import itertools
import math
import subprocess

import numpy as np
import pytest
from scipy import stats

SIZES = [2, 3, 5, 8, 20, 50, 51, 200, 3000]


@pytest.fixture(scope="module")
def ours(build_dir):
    with subprocess.Popen([build_dir / "tests" / "analysis" / "statistics-probe"], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as probe:
        def ask(name, a, b=()):
            print(name, *map(float, a), "/", *map(float, b), file=probe.stdin, flush=True)
            return [float(word) for word in probe.stdout.readline().split()]
        yield ask
    assert probe.returncode == 0


@pytest.fixture
def random():
    return np.random.default_rng(2024)


def close(expected):
    """Relative, so that a tiny p must be right too."""
    return pytest.approx(expected, rel=1e-6, abs=1e-300, nan_ok=True)


def near(expected):
    return pytest.approx(expected, rel=1e-7, abs=1e-9, nan_ok=True)


@functools.cache
def wilson(successes, count):
    return tuple(stats.binomtest(int(successes), count).proportion_ci(method="wilson"))


def flags(yes, count):
    return [1] * yes + [0] * (count - yes)


def paired_flags(both, only_a, only_b, neither):
    return ([1] * (both + only_a) + [0] * (only_b + neither),
            [1] * both + [0] * only_a + [1] * only_b + [0] * neither)


def doubled_tail(statistics, observed):
    statistics = np.array(statistics)
    return min(1, 2 * min(np.mean(statistics <= observed), np.mean(statistics >= observed)))


def test_student_tails_and_quantiles(ours):
    for freedom in [1, 1.3, 2, 3.7, 10, 59, 60, 61, 499, 1e4, 1e6, 9999999]:
        for t in [0, 1e-5, 0.3, 1, 1.7, 1.8, 2, -3, 8, 30]:
            assert ours("student", [t, freedom]) == close(
                [2 * stats.t.sf(abs(t), freedom), stats.t.ppf(0.975, freedom)])


def test_normal_tails(ours):
    for z in np.linspace(-36, 36, 241):
        assert ours("normal", [z]) == close([2 * stats.norm.sf(abs(z))])


@pytest.mark.filterwarnings("ignore:divide by zero")
def test_wilson_intervals(ours):
    for count in [1, 2, 3, 10, 100, 10 ** 7]:
        for successes in {0, 1, count // 3, count - 1, count}:
            rate, low, high = ours("wilson", [successes, count])
            assert (low, high) == near(wilson(successes, count))
            assert 0 <= low <= rate <= high <= 1


@pytest.mark.parametrize("offset", [0, 1e9])
def test_intervals_of_means(ours, random, offset):
    for size in SIZES:
        sample = offset + random.exponential(100, size)
        mean, low, high = ours("mean", sample)
        assert mean == pytest.approx(math.fsum(sample) / size, rel=1e-15)
        assert [mean - low, high - mean] == close(
            [stats.t.ppf(0.975, size - 1) * stats.sem(sample)] * 2)


def test_means_of_too_little(ours):
    assert ours("mean", []) == close([math.nan] * 3)
    assert ours("mean", [4, math.nan]) == close([4, math.nan, math.nan])
    assert ours("mean", [0.1] * 3) == [0.1] * 3


def test_quantiles(ours, random):
    for size, share in itertools.product([1, 2, 7, 10], [0, 0.25, 0.5, 0.9, 1]):
        sample = [math.nan, *random.normal(size=size)]
        assert ours("quantile", sample, [share]) == near([np.nanquantile(sample, share)])


def test_mcnemar(ours):
    for only_a, only_b in itertools.product([0, 1, 2, 5, 6, 40, 300], repeat=2):
        changed = only_a + only_b
        expected = stats.binomtest(only_a, changed).pvalue if changed else 1
        assert ours("mcnemar", *paired_flags(3, only_a, only_b, 2))[3] == close(expected)
    assert ours("binomial", [4995000, 5005000]) == close(
        [2 * stats.binom.cdf(4995000, 10 ** 7, 0.5)])
    assert ours("binomial", [0, 10 ** 7]) == [0]


def test_fisher(ours):
    cells = [(0, 1), (1, 1), (0, 3), (2, 3), (3, 3), (5, 10), (0, 100), (70, 100), (100, 100),
             (430, 500)]
    for (yes_a, n_a), (yes_b, n_b) in itertools.product(cells, repeat=2):
        expected = stats.fisher_exact([[yes_a, n_a - yes_a], [yes_b, n_b - yes_b]]).pvalue
        difference, low, high, p, _ = ours("fisher", flags(yes_a, n_a), flags(yes_b, n_b))
        (low_a, high_a), (low_b, high_b) = wilson(yes_a, n_a), wilson(yes_b, n_b)
        a, b = yes_a / n_a, yes_b / n_b
        assert p == close(expected)
        assert [difference, low, high] == near([b - a, b - a - math.hypot(b - low_b, high_a - a),
                                                b - a + math.hypot(high_b - b, a - low_a)])
    assert ours("hypergeometric", [50000, 100000, 50700, 100000]) == close(
        [2 * stats.hypergeom.cdf(50000, 200000, 100700, 100000)])


def test_newcombe_paired_intervals(ours):
    for table in itertools.product([0, 1, 12, 36], repeat=4):
        both, only_a, only_b, neither = table
        count = sum(table)
        if count == 0:
            continue
        first, second = paired_flags(*table)
        a, b = np.mean(first), np.mean(second)
        phi = 0 if {a, b} & {0, 1} else np.corrcoef(first, second)[0, 1]
        cross = both * neither - only_a * only_b
        if cross > 0:
            phi *= max(cross - count / 2, 0) / cross
        (low_a, high_a), (low_b, high_b) = wilson(sum(first), count), wilson(sum(second), count)
        below, above = (math.sqrt(x * x - 2 * phi * x * y + y * y)
                        for x, y in [(b - low_b, high_a - a), (high_b - b, a - low_a)])
        assert ours("mcnemar", first, second)[:3] == near([b - a, b - a - below, b - a + above])


def test_paired_t(ours, random):
    for size, shift in itertools.product(SIZES, [0, 0.4]):
        a = random.normal(size=size)
        b = a + random.normal(shift, 1, size)
        expected = stats.ttest_rel(b, a)
        difference, low, high, p, _ = ours("paired_t", a, b)
        assert [difference, low, high] == near([np.mean(b - a), *expected.confidence_interval()])
        assert p == close(expected.pvalue)


def test_welch(ours, random):
    for n_a, n_b in itertools.product(SIZES, repeat=2):
        a, b = random.normal(0, 1, n_a), random.normal(0.5, 3, n_b)
        var_a, var_b = stats.sem(a) ** 2, stats.sem(b) ** 2
        freedom = (var_a + var_b) ** 2 / (var_a ** 2 / (n_a - 1) + var_b ** 2 / (n_b - 1))
        difference, low, high, p, _ = ours("welch", a, b)
        assert [low, high] == near(
            stats.t.interval(0.95, freedom, b.mean() - a.mean(), math.sqrt(var_a + var_b)))
        assert p == close(stats.ttest_ind(b, a, equal_var=False).pvalue)
        assert (p < 0.05) == (low > 0 or high < 0)


def test_welch_with_one_constant_sample(ours):
    assert ours("welch", [5, 5, 5], [1, 2, 4, 8])[3] == close(
        stats.ttest_1samp([1, 2, 4, 8], 5).pvalue)


def test_wilcoxon_without_ties(ours, random):
    for size, shift in itertools.product([1, *SIZES], [0, 0.3]):
        a, b = random.normal(0, 1, size), random.normal(shift, 1, size)
        expected = stats.wilcoxon(b, a, method="exact" if size <= 50 else "approx")
        assert ours("wilcoxon", a, b)[3] == close(expected.pvalue)


def test_wilcoxon_with_ties_by_enumeration(ours, random):
    for size in list(range(1, 13)) * 4:
        a, b = random.integers(0, 4, size), random.integers(0, 5, size)
        changes = (b - a)[a != b]
        ranks = stats.rankdata(abs(changes))
        sums = [np.dot(ranks, signs) for signs in itertools.product([0, 1], repeat=len(ranks))]
        assert ours("wilcoxon", a, b)[3] == close(doubled_tail(sums, ranks[changes > 0].sum()))


def test_mann_whitney_without_ties(ours, random):
    for n_a, n_b in [(1, 1), (1, 9), (2, 3), (8, 8), (20, 7), (15, 15), (3, 90)]:
        a, b = random.normal(0, 1, n_a), random.normal(0.7, 1, n_b)
        expected = stats.mannwhitneyu(b, a, method="exact")
        assert ours("mann_whitney", a, b)[3:] == close(
            [expected.pvalue, expected.statistic / (n_a * n_b)])
    # At the edge of the exact method, only one of all the splits is this extreme each way.
    assert ours("mann_whitney", range(31), range(40, 71))[3] == close(2 / math.comb(62, 31))


def test_mann_whitney_with_ties_by_enumeration(ours, random):
    for n_a, n_b in itertools.product([1, 2, 3, 5, 7], repeat=2):
        a, b = random.integers(0, 3, n_a), random.integers(0, 4, n_b)
        ranks = stats.rankdata([*a, *b])
        sums = [sum(chosen) for chosen in itertools.combinations(ranks, n_b)]
        wins = np.mean([(y > x) + (y == x) / 2 for x in a for y in b])
        assert ours("mann_whitney", a, b)[3:] == close(
            [doubled_tail(sums, ranks[n_a:].sum()), wins])


def test_large_tied_samples(ours, random):
    for size in [100, 1000]:
        a, b = (np.minimum(random.integers(1, top, size), 30) for top in (40, 50))
        assert ours("wilcoxon", a, b)[3] == close(stats.wilcoxon(b, a, method="approx").pvalue)
        assert ours("mann_whitney", a, b[9:])[3] == close(stats.mannwhitneyu(b[9:], a).pvalue)


@pytest.mark.parametrize(
    "test", ["mcnemar", "fisher", "paired_t", "welch", "wilcoxon", "mann_whitney"])
def test_identical_samples_give_one(ours, test):
    for sample in [[0], [1], [0] * 5, [1] * 200, [0, 1, 1], [0, 1] * 100]:
        difference, _, _, p, _ = ours(test, sample, sample)
        assert (difference, p) == (0, 1)


def test_single_runs_give_no_t(ours):
    for test in ["paired_t", "welch"]:
        assert ours(test, [1], [3])[:4] == close([2, math.nan, math.nan, math.nan])
