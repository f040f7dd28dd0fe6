"""A whole session as one JSON document, out of the database and in again."""
