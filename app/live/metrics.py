"""What `/metrics` tells Prometheus about sockets and workers."""

from prometheus_client import Counter, Gauge

CONNECTIONS = Gauge("neuroplane_connections", "Open sockets.")
RUNS = Gauge("neuroplane_runs", "Live runs.")
JOBS = Gauge("neuroplane_jobs", "Training calls, comparisons and other jobs under way.")
FRAMES = Counter("neuroplane_frames_sent", "Frames sent.")
FRAMES_REPLACED = Counter("neuroplane_frames_replaced", "Frames that a newer one overtook on a slow link.")
WORKERS_LOST = Counter("neuroplane_workers_lost", "Worker processes that died.")
CLOSED = Counter("neuroplane_connections_closed", "Sockets that the server closed.", ["code"])
