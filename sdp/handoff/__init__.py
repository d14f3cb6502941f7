"""An ask to text, through `templates/`: handoffs, repair notes and reports."""
