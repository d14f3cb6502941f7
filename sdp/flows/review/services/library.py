"""The library call `sdp.review`, which starts a review of work that exists."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from sdp.api.arguments import PathLike, listed
from sdp.api.importing import imported_reviews
from sdp.api.project import Project
from sdp.api.start import Plan, start
from sdp.flows.review.services.again import Given, review_again
from sdp.flows.review.services.earlier import earlier_review
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.reviews import reviewer_names
from sdp.work.read.context import read_context, without_context
from sdp.work.read.gather import gather


def review(
    *paths: PathLike,
    diff: str | None = None,
    risks: Sequence[str] = (),
    questions: Sequence[str] = (),
    focus: Sequence[str] = (),
    import_review: PathLike | Sequence[PathLike] | None = None,
    once: bool = False,
    panel: bool = False,
    constraints: Sequence[str] = (),
    settings: Mapping[str, object] | None = None,
    dir: PathLike | None = None,
    encoding: str = "",
    purpose: str = "",
    context: Sequence[PathLike] = (),
    exclude: Sequence[str] = (),
    tex_comments: bool = False,
    tests: Sequence[str] = (),
    reviewers: Sequence[str] = (),
    again: bool = False,
) -> Project:
    """Starts a review of files or folders, or of what changed since the git ref `diff`.

    `diff` may also be a range, `A..B`, or one commit, `REV^!`: neither needs to be checked out.
    `exclude` has patterns, as in `.gitignore`, of what is left out.
    `reviewers` are seats that review side by side, and `import_review` has reviews that exist already.
    The project goes into `dir`, else under `workspace/`. `settings` takes any setting, such as `mode`.
    `purpose` says what the work is for, and the files of `context` are read but not reviewed.
    `tests` are shell commands, which `Project.test` and `run` try each fix with, on a scratch copy.
    `encoding` is that of the files which are not UTF-8; without it, theirs is guessed.
    LaTeX files go without their comments, unless `tex_comments`.
    `again` continues the review in `dir`, or the latest here of the same branch or files, if there is one.
    Only what changed since is then reviewed; with no change, the project stays as it is.
    """
    if again and (panel or import_review):
        raise InputError(Message("start.again_or_panel"), Message("advice.choose_one"))
    if once and import_review:
        raise InputError(Message("start.once_or_import"), Message("advice.choose_one"))
    if panel and (once or import_review):
        raise InputError(Message("start.panel_or_once"), Message("advice.choose_one"))
    if (panel and tests) or not all(line.strip() for line in listed(tests)):
        cause = Message("start.tests_or_panel" if panel else "start.empty_test")
        raise InputError(cause, Message("start.tests_are_for_code"))
    if panel and reviewers:
        raise InputError.of("start.panel_reviewers")
    seats = reviewer_names(listed(reviewers))
    given = {"risk": risks, "question": questions, "focus": focus}
    points = [(kind, text) for kind, texts in given.items() for text in listed(texts)]
    named = [Path(path) for path in paths]
    if again and (earlier := earlier_review(dir, named, diff)):
        this_time = Given(
            named,
            diff,
            exclude=listed(exclude),
            purpose=purpose,
            points=points,
            constraints=listed(constraints),
            settings=settings or {},
            context=[Path(path).absolute() for path in listed(context)],
            encoding=encoding,
            tests=listed(tests),
            options={name: value for name, value in (("once", once), ("reviewers", seats)) if value},
        )
        return review_again(earlier, this_time)
    if not paths and diff is None:
        cause = Message("start.no_earlier_review" if again else "work.nothing_to_review")
        raise InputError(cause, Message("start.name_the_work"))
    folder = Path(dir).expanduser().resolve() if dir else None
    skip = [folder] if folder else []
    found = gather(
        named,
        cwd=Path.cwd(),
        diff=diff,
        skip=skip,
        encoding=encoding,
        exclude=listed(exclude),
        tex_comments=tex_comments,
    )
    beside = read_context(
        [Path(p) for p in listed(context)], found.root, found.work, skip=skip, encoding=encoding
    )
    work = without_context(found.work, beside)
    chosen = {"once": once, "imported": bool(import_review), "as_given": panel}
    plan = Plan(
        found.name,
        "research" if panel else "review",
        found.root,
        work,
        folder,
        brief=purpose,
        tests=listed(tests),
        context=beside if context else None,
        stage="panel" if panel else "",
        points=points,
        constraints=listed(constraints),
        settings=settings or {},
        options={name: True for name, on in chosen.items() if on},
        reviews=imported_reviews([Path(path) for path in listed(import_review or ())], work, seats),
        reviewers=seats,
    )
    return start(plan)
