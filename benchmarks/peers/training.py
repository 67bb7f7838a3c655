"""Storing memories, fitting a medium, and training the network readout."""

import numpy as np


def monte_carlo(load):
    """The search of Leonetti et al., at the fewest steps that they used. The answer is the number of wrong pixels."""
    couplings, patterns = load("couplings", float), load("patterns")

    def search(modes, pattern):
        random = np.random.default_rng(1)
        levels = random.integers(1, 16, len(modes))
        operator = np.tensordot(levels, modes, 1)
        best = top(operator)
        for mode, level in zip(random.integers(len(modes), size=4000), random.integers(16, size=4000)):
            trial = operator + (level - levels[mode]) * modes[mode]
            vector = top(trial)
            if abs(vector @ pattern) > abs(best @ pattern):
                operator, best, levels[mode] = trial, vector, level
        differing = int((np.sign(best) != pattern).sum())
        return min(differing, len(pattern) - differing)

    def top(operator):
        return np.linalg.eigh(operator)[1][:, -1]

    return lambda: list(map(search, couplings, patterns)), sum


def calibration(load):
    """A spectral start, then alternating projections with momentum. The answer is the share of modes that fit.

    BLAS beats a Walsh transform written in numpy.
    """
    patterns, frames = load("patterns"), load("frames")
    fitted, checks = slice(64, -64), slice(0, 64)
    forward = patterns[fitted]
    back = np.ascontiguousarray(forward.T) / len(forward)

    def fit(block):
        random = np.random.default_rng(1)
        means = block[fitted].mean(0)
        intensities = np.maximum(block[fitted], 0) / means
        amplitudes, weights = np.sqrt(intensities), intensities / (intensities + 1) - 0.3
        rows = random.standard_normal((2, forward.shape[1], block.shape[1]), np.float32)
        for _ in range(8):
            rows = back @ (weights * (forward @ rows))
            rows[0] /= np.linalg.norm(rows[0], axis=0)
            rows[1] -= rows[0] * (rows[0] * rows[1]).sum(0)
            rows[1] /= np.linalg.norm(rows[1], axis=0)
        previous = rows = rows * np.float32(0.5**0.5)
        for step in range(25):
            rows, previous = rows + np.float32(0.85 if step < 20 else 0.4) * (rows - previous), rows
            fields = forward @ rows
            fields *= amplitudes / np.sqrt(fields[0] * fields[0] + fields[1] * fields[1] + 1e-12)
            rows = back @ fields
        predicted = ((patterns[checks] @ rows) ** 2).sum(0) * means
        return (predicted - block[checks]).std(0) < 0.05 * block[checks].std(0)

    return lambda: np.hstack([fit(frames[:, first : first + 256]) for first in range(0, frames.shape[1], 256)]), np.mean


def adam(weights):
    """Gives a function that moves these weights down their slopes."""
    momenta, sizes, steps = np.zeros_like(weights), np.zeros_like(weights), 0

    def step(slopes, rate, decay):
        nonlocal weights, momenta, sizes, steps
        steps += 1
        momenta += 0.1 * (slopes - momenta) + 1e-18
        sizes += 0.01 * (slopes * slopes - sizes) + 1e-18
        weights *= 1 - decay * rate
        weights -= rate * (1 - 0.99**steps) ** 0.5 / (1 - 0.9**steps) * momenta / np.sqrt(sizes)

    return step


def network(load):
    """One hidden layer, with a head for each prefix. The answer is the accuracy on rows that it has not seen.

    A batch trains the whole cycle's head and one shorter one, which keeps every step a few large products.
    """
    rows, classes, prefixes = load("rows"), load("classes", int), load("prefixes", int)
    kept, steps, batch, units = load("sizes", int)
    count, places = classes.max() + 1, np.arange(batch)

    def work():
        random = np.random.default_rng(1)

        def gaussian(spread, *shape):
            return np.float32(spread) * random.standard_normal(shape, np.float32)

        first = gaussian(rows.shape[1] ** -0.5, rows.shape[1], units)
        heads = [(gaussian(0.3, units), gaussian(0.3 * units**-0.5, units, count), gaussian(0, count)) for _ in prefixes]
        move_first, moves = adam(first), [[adam(part) for part in head] for head in heads]

        def learn(prefix, sums, truths, weight, rate):
            hidden_biases, weights, biases = heads[prefix]
            outputs = np.maximum(sums + hidden_biases, 0)
            errors = weights.T @ outputs.T + biases[:, None]
            errors = np.exp(errors - errors.max(0))
            errors /= errors.sum(0)
            errors[truths, places] -= 1
            errors *= weight * (abs(errors) > 1e-4).astype(np.float32)
            slopes = errors.T @ weights.T
            slopes *= outputs > 0
            for move, part, decay in zip(moves[prefix], (slopes.sum(0), outputs.T @ errors.T, errors.sum(1)), (0, 0.1, 0)):
                move(part, rate, decay)
            return slopes

        for step, drawn in enumerate(random.integers(kept, size=(steps, batch))):
            pace, short = min(1, (step + 1) / 30) * (1 - step / steps), step % (len(prefixes) - 1)
            inputs, truths, read = rows[drawn], classes[drawn], prefixes[short]
            early = inputs[:, :read] @ first[:read]
            whole = learn(-1, early + inputs[:, read:] @ first[read:], truths, 1, 0.01 * pace)
            both = learn(short, early, truths, 0.3, 0.01 * pace) + whole
            slopes = np.vstack([inputs[:, :read].T @ both, inputs[:, read:].T @ whole])
            move_first(slopes, 0.05 * pace * rows.shape[1] ** -0.5, 0.1)
        return first, heads[-1]

    def accuracy(trained):
        first, (hidden_biases, weights, biases) = trained
        return np.mean((np.maximum(rows[kept:] @ first + hidden_biases, 0) @ weights + biases).argmax(1) == classes[kept:])

    return work, accuracy


JOBS = {"monte-carlo": monte_carlo, "calibration": calibration, "network": network}
