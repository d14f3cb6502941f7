"""The review for other programs: SARIF, a pull request's comments, and a docx."""
