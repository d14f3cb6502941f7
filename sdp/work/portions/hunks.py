"""Serving the hunks of a diff that a handoff held back. A file's patch goes by the name `PATH.diff`."""

from collections.abc import Sequence

from msgspec.structs import replace

from sdp.model.material import Excerpt, Supply
from sdp.work.lookup.needs import Need
from sdp.work.lookup.sources import Sources
from sdp.work.lookup.supply import find
from sdp.work.portions.pages import Pages, Piece


class HeldBackHunks:
    def __init__(self, pages: Pages, shown: Sequence[Piece]) -> None:
        whole = {piece.page for piece in shown if piece.is_whole}
        self._pages = {f"{p.name}.diff": p for p in pages.shown.values() if p.is_patch and p not in whole}
        self.texts = {name: page.text for name, page in self._pages.items()}
        self._sources = Sources(self.texts, None)

    def add_to(self, supply: Supply, need: Need) -> Supply:
        """Puts the hunks before a file's lines, since they alone show what was removed."""
        if need.kind != "file":
            return supply
        if not supply.excerpts and need.path.endswith(".diff") and self._sources.meant_by(need.path):
            return find(need, self._sources)
        meant = self._sources.meant_by(f"{supply.excerpts[0].file if supply.excerpts else need.path}.diff")
        if len(meant) != 1:
            return supply
        page = self._pages[meant[0]]
        is_all = need.first == 1 and need.last is None
        piece = page.whole if is_all else page.lines(need.first, need.last or page.whole.lines.stop)
        if piece is None:
            return supply
        hunks = Excerpt(meant[0], page.text.count("\n", 0, piece.start) + 1, piece.text.removesuffix("\n"))
        return replace(supply, excerpts=[hunks, *supply.excerpts], shortfall="")
