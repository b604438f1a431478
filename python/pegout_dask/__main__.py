"""`python -m pegout_dask`."""

import sys

from pegout_dask.cli import main

sys.exit(main())
