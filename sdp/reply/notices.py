"""What the person is told of how a reply was read."""

from sdp.messages import Message


class Doubt(Message):
    """A notice that may mean a lost or wrongly closed point. It stands at the gate as a warning."""

    __slots__ = ()


class Routine(Message):
    """A notice of what the gate shows anyway. It is said only when the reply is taken in."""

    __slots__ = ()
