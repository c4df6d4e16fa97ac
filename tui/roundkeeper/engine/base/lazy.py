"""A property that is worked out once. Python 3.11's own takes a lock, which a forecast feels."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class lazy(Generic[T]):
    def __init__(self, work: Callable[[Any], T]) -> None:
        self.work, self.__doc__ = work, work.__doc__

    def __get__(self, owner: object, kind: type | None = None) -> T:
        found = owner.__dict__[self.work.__name__] = self.work(owner)
        return found
