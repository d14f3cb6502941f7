import click

from sdp.api.importing import read_review
from sdp.cli.console import json_option, result
from sdp.cli.replies import read_reply, reply_source
from sdp.cli.review_screen import show_review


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
