import pytest

from analysis.report import write_report
from simcore.anachrony.rulebook import load_rules
from tests.reporting import invented


@pytest.fixture(scope="session")
def reported(tmp_path_factory):
    """A run with its report: changed rules, awkward names, mixed strategies and a strong Harmony."""
    names = {"leaders.wolfe.name": "<b>x</b>", "superprojects.rescue_pods.name": "$x^$"}
    run = invented.stored_run(
        tmp_path_factory.mktemp("run"),
        3000,
        strategies=("=1+1", "standard", "standard", "standard"),
        rulebook=load_rules(sets={"anomaly.vp": -4, **names}),
        chunk=1000,
        strength=lambda table: 1 + (table["path"] == "Harmony"),
    )
    write_report(run)
    return run
