"""What takes every entry of a club to work out is kept until a result can have changed."""

import time
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db.models import Count, Sum
from django.utils.translation import get_language

from stats.scope import Scope

_ANSWERS_KEPT = 64
_SECONDS_KEPT = 600

P = ParamSpec("P")
T = TypeVar("T")


def kept(work: Callable[Concatenate[Scope, P], T]) -> Callable[Concatenate[Scope, P], T]:
    """This process shares the answers: leave them as they are."""

    @lru_cache(_ANSWERS_KEPT)
    def answer(_stamp: Hashable, scope: Scope, *args: Any, **kwargs: Any) -> T:
        return work(scope, *args, **kwargs)

    @wraps(work)
    def stamped(scope: Scope, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return answer(_stamp(scope), scope, *args, **kwargs)  # type: ignore[arg-type]

    return stamped


def _stamp(scope: Scope) -> Hashable:
    """From the database, so that other processes' changes show. Imports and merges are logged."""
    finished = Scope(scope.club).tournaments().aggregate(Count("pk"), Sum("version"))
    last_deed = scope.club.log.order_by("pk").values_list("pk", "created_at").last()
    return last_deed, *finished.values(), get_language(), time.time() // _SECONDS_KEPT
