"""The analyses by name, their parameters, and the lines that reproduce a result."""
