"""Tells observers that something happened, without Qt."""

from collections.abc import Callable
from typing import Generic, ParamSpec

_Arguments = ParamSpec("_Arguments")


class Notifier(Generic[_Arguments]):
    def __init__(self) -> None:
        self._observers: list[Callable[_Arguments, object]] = []

    def connect(self, observer: Callable[_Arguments, object]) -> None:
        self._observers.append(observer)

    def disconnect(self, observer: Callable[_Arguments, object]) -> None:
        self._observers.remove(observer)

    def emit(self, *arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> None:
        for observer in tuple(self._observers):
            observer(*arguments, **keywords)
