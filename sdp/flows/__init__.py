"""The flows: their rules and their kinds of reply. Pure, like the engine."""
