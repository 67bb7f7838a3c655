"""What a lab would write in numpy. Usage: main.py JOB FOLDER.

Prints the BLAS that it runs on. Then, for each line of standard input, it does the job and prints the seconds and the answer.
"""

import os
import sys
import time

import numpy as np
import scipy
import threadpoolctl

import inference
import pictures
import training

JOBS = {**inference.JOBS, **pictures.JOBS, **training.JOBS}
SHORT_SECONDS = 2


def load(name, kind=np.float32):
    return np.load(os.path.join(sys.argv[2], f"{name}.npy")).astype(kind)


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def seconds_on(threads, work):
    threadpoolctl.threadpool_limits(threads)
    return timed(work)[0]


def main():
    work, judge = JOBS[sys.argv[1]](load)
    # Small products are slower on several threads, so the peer gets whichever suits it. A short job first warms the caches.
    alone = seconds_on(1, work)
    if alone < SHORT_SECONDS:
        alone = seconds_on(1, work)
    threads = 1 if alone < seconds_on(os.cpu_count(), work) else os.cpu_count()
    threadpoolctl.threadpool_limits(threads)
    blas = next(pool for pool in threadpoolctl.threadpool_info() if pool["user_api"] == "blas")
    print(
        f"numpy {np.__version__} and scipy {scipy.__version__}, on {blas['internal_api']} {blas['version']}",
        f"with its {blas.get('architecture')} kernel and {threads} thread(s)",
        flush=True,
    )
    for _ in sys.stdin:
        seconds, result = timed(work)
        print(seconds, judge(result), flush=True)


main()
