"""How many processes to train in, and keeping each to one core."""

import math
import os
from pathlib import Path

_CONTAINER_QUOTA = Path("/sys/fs/cgroup/cpu.max")
_BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def usable_cores(quota_file: Path = _CONTAINER_QUOTA) -> int:
    """Unlike `os.cpu_count`, this respects affinity and a container's quota."""
    cores = os.process_cpu_count() or 1
    quota, period = quota_file.read_text().split() if quota_file.exists() else ("max", "")
    return cores if quota == "max" else min(cores, math.ceil(int(quota) / int(period)))


def use_one_blas_thread() -> None:
    """Call before NumPy is imported. Thread pools of several processes fight each other for the cores."""
    os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))
