"""What a person does to a running project, a file for each kind of move. `Project` calls them."""
