"""Kinds of file, by how their names end."""

PLAIN_MARKDOWN = (".md", ".markdown")
MARKDOWN = (*PLAIN_MARKDOWN, ".mdx", ".qmd", ".rmd")  # the others hold code that runs
LATEX_MAIN = (".tex", ".ltx")
LIGHT_MARKUP = (*MARKDOWN, ".txt", ".rst", ".adoc", ".org")  # reads much as Markdown does
PROSE = (*LIGHT_MARKUP, *LATEX_MAIN)  # text files that are neither code nor data
PROSE_DOCUMENTS = (".docx", ".pdf")
DOCUMENTS = (".docx", ".pptx", ".xlsx", ".pdf")
