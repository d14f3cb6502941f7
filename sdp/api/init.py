"""The library call `sdp.init`, which starts any flow from a brief."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

from sdp.api.arguments import PathLike, TeamSource, listed
from sdp.api.project import Project
from sdp.api.start import Plan, start
from sdp.model.errors import InputError
from sdp.registry import get_flow, get_service
from sdp.work.read.gather import gather


class Beginning(NamedTuple):
    """What a project starts from, before any of its files is read."""

    brief: str
    stage: str
    inputs: Sequence[Path]
    documents: Sequence[Path] = ()  # inputs that are kept byte for byte
    options: Mapping[str, Any] = {}  # stored with the project


class Start(Protocol):
    """A flow's `services/start.py`."""

    OPTIONS: Sequence[str]  # the arguments of `init` that are its own
    prepare: Callable[..., Beginning]  # takes a `Beginning` and those of its options that were given


def init(
    name: str,
    *,
    brief: str,
    flow: str = "research",
    inputs: Sequence[PathLike] = (),
    from_stage: str = "",
    team: TeamSource | None = None,
    criteria: str = "",
    terms: Sequence[str] = (),
    patterns: Sequence[str] = (),
    terms_files: Sequence[PathLike] = (),
    lessons: Sequence[PathLike] = (),
    constraints: Sequence[str] = (),
    settings: Mapping[str, object] | None = None,
    dir: PathLike | None = None,
    encoding: str = "",
    reviewers: Sequence[str] = (),
) -> Project:
    """Starts any flow from a brief. `inputs` are files that exist already, in UTF-8 or else `encoding`.

    An agenda or a debate takes a `team`, as a file or a list of members, and a debate its `criteria`.
    A delivery takes forbidden `terms`, `patterns` and `terms_files`, and earlier projects' `lessons`.
    `reviewers` are seats that review side by side: in a review, and in the design stages of research.
    """
    if not brief.strip() and not inputs:
        raise empty_brief()
    given = {
        "criteria": criteria.strip(),
        "terms": terms,
        "patterns": patterns,
        "terms_files": terms_files,
        "lessons": lessons,
    }
    options: dict[str, object] = {name: value for name, value in given.items() if value}
    options |= {} if team is None else {"team": team}
    begun = _prepare(flow, Beginning(brief, from_stage, [Path(path) for path in listed(inputs)]), options)
    folder = Path(dir).expanduser().resolve() if dir else None
    skip = [folder] if folder else []
    found = gather(begun.inputs, cwd=Path.cwd(), skip=skip, encoding=encoding) if begun.inputs else None
    plan = Plan(
        name,
        flow,
        found.root if found else Path.cwd().resolve(),
        found.work if found else None,
        folder,
        brief,
        from_stage,
        constraints=listed(constraints),
        settings=settings or {},
        options=begun.options,
        documents=begun.documents,
        reviewers=listed(reviewers),
    )
    return start(plan)


def empty_brief() -> InputError:
    return InputError.of("start.empty_brief")


def _prepare(flow: str, beginning: Beginning, options: Mapping[str, object]) -> Beginning:
    own = cast(Start | None, get_service(get_flow(flow), "start"))
    for name in options:
        if own is None or name not in own.OPTIONS:
            option = name if name in ("criteria", "team") else "terms"
            raise InputError.of(f"start.takes_no_{option}", flow=flow)
    return own.prepare(beginning, **options) if own else beginning
