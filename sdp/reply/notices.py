"""What the person is told of how a reply was read."""


class Doubt(str):
    """A notice that may mean a lost or wrongly closed point. It stands at the gate as a warning."""

    __slots__ = ()
