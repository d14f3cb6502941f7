"""What nobody reviews: what the user excludes, lock files, and what git's attributes mark."""

import os
from collections.abc import Sequence
from pathlib import Path

from sdp.messages import Message
from sdp.work.git.listing import Attributes
from sdp.work.read.ignore import parse_rules, read_rules, verdict

IGNORE_FILE = ".sdpignore"
_LOCK_FILES = frozenset(
    """
    .terraform.lock.hcl bun.lock bun.lockb cabal.project.freeze cargo.lock cartfile.resolved chart.lock
    composer.lock conan.lock conda-lock.yml deno.lock flake.lock gemfile.lock glide.lock go.sum go.work.sum
    gopkg.lock gradle.lockfile mix.lock module.bazel.lock npm-shrinkwrap.json package-lock.json
    package.resolved packages.lock.json paket.lock pdm.lock pipfile.lock pixi.lock pnpm-lock.yaml podfile.lock
    poetry.lock pubspec.lock pylock.toml rebar.lock renv.lock shard.lock stack.yaml.lock uv.lock yarn.lock
    """.split()  # noqa: SIM905
)
_MARKS = (
    ("linguist-generated", ("set", "true"), Message("left_out.generated")),
    ("linguist-vendored", ("set", "true"), Message("left_out.vendored")),
    ("filter", ("lfs",), Message("left_out.lfs")),
    ("diff", ("unset",), Message("left_out.marked_binary")),
)


class Exclusions:
    """Patterns are written as in `.gitignore`, from the root. One with `!` overrules the defaults."""

    def __init__(self, root: Path, patterns: Sequence[str]) -> None:
        self._root = root
        given = parse_rules(
            root, [pattern.replace("./", "/", pattern.startswith("./")) for pattern in patterns]
        )
        rules = {
            Message("left_out.excluded"): given,
            Message("left_out.ignored", ignore_file=IGNORE_FILE): read_rules(root, root / IGNORE_FILE),
        }
        self._rules = {reason: found for reason, found in rules.items() if found}

    def find(self, place: str, marks: Attributes, *, within: str = ".") -> tuple[str, str] | None:
        """The file, or its outermost folder below `within`, that is left out, with the reason."""
        parts, kept = place.split("/"), False
        named = 0 if within == "." else within.count("/") + 1
        for depth in range(1, len(parts) + 1) if self._rules else ():
            is_folder = depth < len(parts)
            path = self._root.joinpath(*parts[:depth])
            for reason, rules in self._rules.items():
                excluded = verdict(path, is_folder, rules)
                if excluded and depth > named:
                    return "/".join(parts[:depth]) + "/" * is_folder, reason
                if excluded is False:
                    kept = True
                    break
        usual = "" if kept else _default_reason(parts[-1], marks)
        return (place, usual) if usual else None


def as_typed_in(cwd: Path, root: Path, patterns: Sequence[str]) -> list[str]:
    """The patterns, and from the root each that may be a path from `cwd`, as the shell completes them."""
    found = []
    for pattern in patterns:
        bare = pattern.removeprefix("!")
        path = Path(os.path.normpath(cwd / bare))
        found.append(pattern)
        if "/" in bare.rstrip("/") and path.is_relative_to(root) and path != root / bare.lstrip("/"):
            found.append(f"{pattern.removesuffix(bare)}/{path.relative_to(root).as_posix()}")
    return found


def _default_reason(name: str, marks: Attributes) -> str:
    if name.lower() in _LOCK_FILES and marks.get("linguist-generated") not in ("unset", "false"):
        return Message("left_out.lock_file")
    # Documents are marked as binary or kept in LFS as a rule, and sdp can read them even so.
    rules = _MARKS[:2] if name.lower().endswith((".pdf", ".docx")) else _MARKS
    return next((reason for mark, values, reason in rules if marks.get(mark) in values), "")
