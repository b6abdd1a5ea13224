"""What to call the living, in sentences that serve every world."""

import re
from functools import lru_cache

from evo3d.core.world import World

_ANIMAL = re.compile(r"\b(?:(?P<article>[Aa])n )?(?P<initial>[Aa])nimal(?P<plural>s?)\b")


@lru_cache(maxsize=256)
def worded(world: World, text: str) -> str:
    """Our own text about animals. Where there is only one kind, it is called by its name."""
    if len(world.kinds) > 1:
        return text
    kind = world.kinds[0]

    def named(found: re.Match[str]) -> str:
        noun = kind.plural if found["plural"] else kind.noun
        if article := found["article"]:
            return f"{article}{'n' * noun.startswith(tuple('aeiou'))} {noun}"
        return noun.capitalize() if found["initial"].isupper() else noun

    return _ANIMAL.sub(named, text)
