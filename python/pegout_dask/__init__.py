"""Run a pegout experiment on a Dask cluster, with no shared disk."""

from pegout_dask.cluster import run
from pegout_dask.errors import PegoutError

__all__ = ["PegoutError", "run"]
