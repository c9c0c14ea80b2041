"""Environments with Gymnasium's interfaces. They need the extra `gymnasium`.

Importing this module registers them as "Shannon-v0", for `gymnasium.make` and `gymnasium.make_vec`.
"""

from .._errors import needing

with needing("gymnasium"):
    import gymnasium

from ._single import ShannonGymEnv
from ._vector import ShannonVectorEnv

__all__ = ["ShannonGymEnv", "ShannonVectorEnv"]

gymnasium.register(
    "Shannon-v0",
    entry_point=f"{__name__}:ShannonGymEnv",
    vector_entry_point=f"{__name__}:ShannonVectorEnv",
    kwargs={"opponent": "breaker"},
)
