"""What the app and its server tell each other, as a line of JSON each."""

import msgspec


class Order(msgspec.Struct):
    save: bytes
    unsaved: bool


class News(msgspec.Struct):
    url: str = ""
    viewers: int = 0
    problem: str = ""
