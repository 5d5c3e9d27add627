"""Evacuation risk and Anomaly risk on one scale. docs/risk.md explains the study."""
