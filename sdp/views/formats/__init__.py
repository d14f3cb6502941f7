"""The report in each format: Markdown, data, SARIF, a pull request's comments, and a docx."""
