"""The findings of a review in any layout, on a terminal."""

from sdp.cli.console import counted, say
from sdp.text.safe import one_line
from sdp.views.results.calls import ReadReview


def show_review(review: ReadReview, *, err: bool = False) -> None:
    for finding in review["findings"]:
        severity = finding["severity"] or "unknown"
        place = f"line {finding['line'] or '?':<5}"
        line = f"{finding['id']:11} {severity:10} {place}{one_line(finding['title'], 90)}"
        say(line, err=err, fg="red" if severity == "blocking" else None)
    for passage in review["passages"]:
        say(f"{passage['id']:22} line {passage['line'] or '?':<5}{one_line(passage['title'], 90)}", err=err)
    count = len(review["findings"])
    say(f"{counted(count, 'finding')}. Verdict: {review['verdict'] or 'none given'}.", err=err)
    if count := len(review["passages"]):
        say(
            f"{counted(count, 'other passage')}: on `--import`, the author says which are findings.",
            err=err,
        )
