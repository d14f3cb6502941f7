import click

from sdp.cli.console import counted, json_option, result, say
from sdp.cli.replies import read_reply, reply_source
from sdp.project.importing import read_review
from sdp.project.results import ReadReview
from sdp.text.safe import one_line


@click.command("read")
@reply_source
@json_option
def command(file: str | None, paste: bool) -> None:
    """List the findings and the verdict of any model's review, in any layout. It needs no project.

    \b
    Example:
      sdp read review.md
    """
    data, source = read_reply(file, paste)
    result(read_review(data, source=str(source or "")), show_review)


def show_review(review: ReadReview, *, err: bool = False) -> None:
    for finding in review["findings"]:
        severity = finding["severity"] or "unknown"
        place = f"line {finding['line'] or '?':<5}"
        line = f"{finding['id']:11} {severity:10} {place}{one_line(finding['title'], 90)}"
        say(line, err=err, fg="red" if severity == "blocking" else None)
    count = len(review["findings"])
    say(f"{counted(count, 'finding')}. Verdict: {review['verdict'] or 'none given'}.", err=err)
