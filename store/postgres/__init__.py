"""A campaign as one schema of a PostgreSQL database."""
