"""Run a pegout experiment on a Dask cluster, with no shared disk."""

from importlib.util import find_spec

if find_spec("distributed") is None:
    raise ModuleNotFoundError('pegout_dask needs Dask: pip install "dask[distributed]"')

from pegout_dask.cluster import run
from pegout_dask.errors import PegoutError

__all__ = ["PegoutError", "run"]
