"""In what settings a construction is heard: in a main or an embedded clause, and beside which other roles.

Its own counts cannot tell that "what are you saying" is no object of "know", or that "why do n't" needs
somebody to say it to.
"""

from collections import defaultdict
from collections.abc import Container

from asp import tuning
from asp.costs.prices import price
from grammar.model.usage import SETTINGS, Usage

EMBEDDED, WITH = " embedded", " with "  # in a row, after the construction's name


class Settings:
    def __init__(self, usage: Usage) -> None:
        self._used, self._counts = usage.used, usage.tables.get(SETTINGS)
        self._company: dict[str, dict[str, int]] = defaultdict(dict)
        for row, count in (self._counts or {}).items():
            name, _, role = row.rpartition(WITH)
            self._company[name][role] = count

    def price(self, name: str, is_embedded: bool, roles: Container[str]) -> int:
        """Of the construction, around a head that has these roles."""
        if not self._counts:
            return 0
        used, embedded = self._used[name], self._counts[name + EMBEDDED]
        unusual = (used - count for role, count in self._company[name].items() if role not in roles)
        alike = (embedded if is_embedded else used - embedded, *unusual)
        return round(tuning.SETTING_SAY * sum(price((max(count, 0) + 1) / (used + 2)) for count in alike))
