"""Balance studies of games other than Anachrony. docs/studies.md tells how to add one."""
