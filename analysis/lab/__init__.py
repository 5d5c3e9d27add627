"""The lab: a local web page over the commands. Each part has its routes, templates and static files."""
