"""What an agenda does with files: its start options and its job."""
