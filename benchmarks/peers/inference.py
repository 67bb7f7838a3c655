"""One input at a time, as a device gets them. Each answer is the share of inputs whose result is specklet's."""

import numpy as np
import scipy.sparse

CHANNELS = 8
LEAST_VOTE = 0.02
NO_LABEL = -1


def each(classify, queries, load):
    ours, passes = load("results", int), int(load("passes")[0])
    return lambda: [[classify(query) for query in queries] for _ in range(passes)][0], lambda results: np.mean(results == ours)


def controller(load, early):
    """Packs the masks, decodes the ADC's bytes, whitens and votes. All exposures up to a decision are done at once."""
    stored, centre, whitener, gains = load("prototypes"), load("centre"), load("whitener"), load("gains")
    masks, counts, dark = load("masks", np.int8), load("counts", int), np.zeros(CHANNELS, np.float32)
    classes, starts = np.repeat(np.arange(len(counts)), counts), np.cumsum(counts) - counts
    weights, floor = load("prototype-weights"), float(load("floor")[0])
    gains = gains if len(gains) else np.ones_like(centre)
    codes = load("codes", np.uint16).reshape(-1, len(centre))
    replies = np.stack([0 * codes, codes >> 8, codes & 255], -1).astype(np.uint8)
    exits, start = [], 0
    for bounds, biases in zip(load("exits").tolist(), load("biases")):
        end, sure_margin = int(bounds[0]), bounds[3]
        if end == len(centre) or (early and sure_margin < np.inf):
            squares = (stored[start:end] ** 2).sum(0)
            turn = np.ascontiguousarray(whitener[:end, start:end])
            exits.append((start, end, turn, -2 * stored[start:end], squares, biases, *bounds[1:]))
            start = end
    features = np.empty_like(centre)

    def classify(cycle):
        pattern, reply = cycle
        frames = np.packbits(pattern * masks > 0, axis=1)
        offset = 0
        for start, end, turn, doubled, squares, biases, power, scale, sure_margin, sure_distance, farthest in exits:
            part = reply[start:end]
            readings = ((part[:, 1] & 15) * np.float32(1 / 16) + part[:, 2] * np.float32(1 / 4096)).reshape(-1, CHANNELS) - dark
            features[start:end] = np.sqrt(np.maximum(readings.ravel() * gains[start:end], 0)) - centre[start:end]
            whitened = features[:end] @ turn
            added = whitened @ doubled
            added += squares
            partial = added if start == 0 else np.add(partial, added, out=partial)
            offset += float(whitened @ whitened) + floor * (end - start)

            distances = (partial + offset) * weights
            least = np.minimum.reduceat(distances, starts)
            nearest = float(least.min())
            near = np.flatnonzero(distances < LEAST_VOTE ** (-1 / power) * nearest)
            squared, voters = distances[near], classes[near]
            votes = np.bincount(voters, (least[voters] / squared) ** power, len(counts))
            odds = scale * (np.log(np.maximum(votes, 1)) / power - np.log(least)) + biases
            second, best = odds.argsort()[-2:]
            if end == len(centre) or odds[best] - odds[second] > sure_margin:
                distance = nearest**0.5
                if end == len(centre) or distance <= sure_distance:
                    return best if distance <= farthest else NO_LABEL

    return each(classify, list(zip(load("patterns", np.int8), replies)), load)


def deep_ses(load):
    """Every memory in full, with its gain folded into its weights."""
    frames, gains, classes, least = load("cycles"), load("gains"), load("classes", int), load("min-score")[0]
    starts = load("starts", np.int32)
    weights = load("weights") * np.repeat(gains, np.diff(starts))
    memories = scipy.sparse.csr_matrix((weights, load("sources", np.int32), starts), shape=(len(gains), frames.shape[1]))

    def classify(frame):
        responses = memories @ frame
        best = responses.argmax()
        return classes[best] if responses[best] >= least else NO_LABEL

    return each(classify, list(frames), load)


JOBS = {
    "whole-cycle": lambda load: controller(load, early=False),
    "stopping-when-sure": lambda load: controller(load, early=True),
    "deep-ses": deep_ses,
}
