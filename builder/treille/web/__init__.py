"""The explorer: a JSON API over a home, and the pages that use it."""
