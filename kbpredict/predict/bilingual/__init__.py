"""Two languages at once: each model answers by itself, and the words typed so far weigh the answers."""
