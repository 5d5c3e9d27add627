"""Balance studies of games other than Anachrony. docs/studies.md tells how to add one."""

from analysis.studies.driver import Study, open_study, study

__all__ = ["Study", "open_study", "study"]
