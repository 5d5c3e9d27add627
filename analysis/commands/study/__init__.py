"""Balance studies of games other than Anachrony. docs/contributing/extending.md tells how to add one."""
