"""File formats: saves and drafts as JSON, scenarios and rules as TOML, and games as Python."""
