"""From a reply's lines, or its JSON, to answers, new points and fields."""
