"""HTML, Markdown, CSV and charts, drawn from audit.json alone."""
