"""What the review flow does with files: starting a review."""
