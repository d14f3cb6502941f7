"""Files of which the work holds only a part. The rest stays in the user's file, also on `apply`."""
