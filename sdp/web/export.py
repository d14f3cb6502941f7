"""The report as HTML: for the page, and as one file that needs no server, no script and no network."""

from html import escape
from pathlib import Path

from sdp.api import internal
from sdp.api.project import Project
from sdp.views.formats.data import Report
from sdp.web.chart import chart
from sdp.web.sheet import sheet

_CSS = Path(__file__).parent / "static" / "css"
_PAGE = """<!doctype html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{css}</style>
</head>
<body>
<main class="report prose">
{body}</main>
</body>
</html>
"""


def report_html(project: Project) -> str:
    """The report as one HTML file, made from `report.md` so that the two never disagree."""
    report = project.report()
    return _PAGE.format(
        lang=escape(project.settings()["lang"]),
        title=escape(f"{report['project']} · sdp"),
        css="".join((_CSS / name).read_text("utf-8") for name in ("base.css", "prose.css", "report.css")),
        body=report_body(project, report),
    )


def report_body(project: Project, report: Report) -> str:
    return sheet(report["markdown"], report["points"], chart(internal.lead(project)["chart"]))
