#!/usr/bin/env bash
# Every game of OpenSpiel, and PettingZoo's classic ones, through the installed wheel.
set -euo pipefail
source .ci/tools.sh
need_wheel pandas,openspiel,pettingzoo
need_python pytest pytest-xdist

pytest -q -p no:cacheprovider -n auto tests/libraries
