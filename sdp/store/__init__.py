"""A project's own files: the state, the audit log, the lock and the journal."""
