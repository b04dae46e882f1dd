def local_cluster(distributed):
    """Start a Dask scheduler that has no workers yet."""
    options = {"host": "127.0.0.1", "protocol": "tcp://", "scheduler_port": 0, "processes": False}
    # Dask serves HTTP even with no dashboard, so that is held to this machine too.
    http = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    return distributed.LocalCluster(n_workers=0, threads_per_worker=1, **options, **http)
