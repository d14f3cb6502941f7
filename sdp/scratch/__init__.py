"""Running a command on a throwaway copy of the user's project. The copy is no sandbox."""
