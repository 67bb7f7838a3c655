"""Pictures of objects from their light, by specklet's method. The answer is their mean likeness to the true ones."""

import numpy as np

SAMPLE = 48
BLOCK = 256


def recover(transmission, masks, amplitudes, phase, max_steps=80):
    """Alternating projections with momentum, on real parts above imaginary ones. Gives pictures as columns."""
    fields = (masks[:, None] * transmission).reshape(-1, masks.shape[1])
    readings, cells = fields.shape
    forward = np.block([[fields.real, -fields.imag], [fields.imag, fields.real]])[:, : 2 * cells if phase else cells]
    gram = forward.T @ forward
    damping = np.float32(0.01) * np.trace(gram) / len(gram)
    inverse = np.linalg.inv(gram + damping * np.eye(len(gram), dtype=np.float32))
    forward, back, held = np.ascontiguousarray(forward), inverse @ forward.T, damping * inverse

    def solve(measured):
        pictures = np.zeros((len(gram), measured.shape[1]), np.float32)
        pictures[:cells] = 1
        previous, steps, step = pictures, max_steps, 0
        light, sizes = np.empty((2 * readings, measured.shape[1]), np.float32), np.empty_like(measured)
        parts = light.reshape(2, readings, -1)
        while step < steps:
            moved, previous = pictures - previous, pictures
            pictures = pictures + np.float32(0.85 if step < steps - 5 else 0.3) * moved
            if step > 5 and np.einsum("ij,ij->j", moved, moved).max() < 0.004**2 * len(gram):
                steps = min(steps, step + 5)
            np.matmul(forward, pictures, out=light)
            np.sqrt(np.einsum("ijk,ijk->jk", parts, parts, out=sizes), out=sizes)
            sizes += np.float32(1e-9)
            parts *= np.divide(measured, sizes, out=sizes)
            pictures = back @ light + held @ pictures
            if phase:
                halves = pictures.reshape(2, cells, -1)
                halves /= np.sqrt(np.maximum(1, halves[0] ** 2 + halves[1] ** 2))
            else:
                pictures.clip(0, 1, out=pictures)
            step += 1
        return pictures[:cells] + 1j * pictures[cells:] if phase else pictures

    starts = range(0, amplitudes.shape[1], BLOCK)
    return np.hstack([solve(np.ascontiguousarray(amplitudes[:readings, start : start + BLOCK])) for start in starts])


def missed(transmission, masks, amplitudes, fitted, phase, max_steps):
    """The squared error of a fit to the first exposures: on the others, or on those if there are no others."""
    judges = (masks[fitted % len(masks) :, None] * transmission).reshape(-1, masks.shape[1])
    found = recover(transmission, masks[:fitted], amplitudes, phase, max_steps)
    return ((abs(judges @ found) - amplitudes[-len(judges) :]) ** 2).sum()


def pictures(load):
    """A sample settles which rows of the calibration to conjugate, and whether there is phase. Then all are recovered."""
    calibrated, masks, readings = load("transmission", np.complex64), load("masks").clip(0), load("readings")
    truth = load("objects", np.complex64).T

    def work():
        amplitudes = np.sqrt(np.maximum(readings, 0)).T
        sample = amplitudes[:, :: amplitudes.shape[1] // SAMPLE][:, :SAMPLE]
        rows, best, unchanged, trial = calibrated, missed(calibrated, masks, sample, len(masks), True, 16), 0, 0
        while unchanged < len(rows) and trial < 3 * len(rows):
            tried = rows.copy()
            tried[trial % len(rows)] = tried[trial % len(rows)].conj()
            error = missed(tried, masks, sample, len(masks), True, 16)
            rows, best, unchanged = (tried, error, 1) if error < 0.995 * best else (rows, best, unchanged + 1)
            trial += 1
        fitted = len(masks) * 7 // 8
        phase = missed(rows, masks, sample, fitted, True, 80) < 0.8 * missed(calibrated, masks, sample, fitted, False, 80)
        return recover(rows, masks, amplitudes, phase)

    def likeness(found):
        overlaps = [abs((either.conj() * truth).sum(0)) for either in (found, found.conj())]
        return np.mean(np.maximum(*overlaps) / np.linalg.norm(found, axis=0) / np.linalg.norm(truth, axis=0))

    return work, likeness


JOBS = {"pictures": pictures}
