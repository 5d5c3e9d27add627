"""Bad input gets one clear line, before any game is played or any folder is left behind."""

import pytest

import cli
from analysis.engine import collecting

REFUSED = {
    "sweep": "one or two keys, not 0",
    "sweep anomaly.vp": "takes KEY=VALUES",
    "sweep anomaly.vp=": "an empty range",
    "sweep anomaly.vp=3..1": "an empty range, from 3 up to 1: did you mean 1..3?",
    "sweep anomaly.vp=1": "only one value",
    "sweep anomaly.vp=1..3:0": "a step is 1 or more",
    "sweep anomaly.vp=0.5,1": 'takes whole numbers, as in 0..8, 0..20:5 or 1,2,5, not "0.5"',
    "sweep anomaly.vp=1..1e6": "1,000,000 values",
    "sweep anomaly.vp=1..99 evacuation.cap=1..99": "9,801 points",
    "sweep anomaly.vp=1,2 anomaly.VP=1,2": "given twice",
    "sweep anomaly.vp=0,500": "anomaly.vp cannot be 500",
    "sweep anomaly.pv=1,2": "did you mean anomaly.vp?",
    "sweep anomaly=1,2": "it is a table",
    "sweep game.seat_water=1,2": "as in game.seat_water.1",
    "sweep buildings.202.gain=1,2": "is not a number",
    "sweep variants.endgame_draft=0,1": "is not a number",
    "sweep format=1,2": "is not a number",
    "sweep leaders.zaida.cost=1,2": "as in leaders.zaida.cost.water",
    "price wolfe": "is a Leader",
    "price zaida --vary gain.unicorn": 'unknown word "unicorn"',
    "price wolfe --vary leaders.zaida.cost.water": "is no key of Captain Wolfe",
    "price zaida --vary cost --leaders haulani": "is in none of these games",
    "price zaida --vary cost --strategy standard,chronobot": "no fair share against the Chronobot",
    "price x01 --set modules.variable_anomalies=true": "anasim risk tells what it costs",
    "price rescew": "did you mean Rescue Pods?",
    "price 401 --vary cost": "only its vp can vary",
    "price rescue --vary colour": "unknown thing to vary",
    "price rescue --vary water=-1..3": "cannot hold -1 water",
    "price rescue --vary vp=9..1": "an empty range",
    "compare --games 1": "--games must be a whole number from 10",
    "compare --precision 0": "--precision must be",
    "compare --baseline missing.toml": "missing.toml",
    "compare --variant harsh:": 'variant "harsh" has no change',
    "compare --variant a/x.toml --variant b/x.toml": 'two variants would be called "x"',
    "compare --retune --strategy random": "needs a learned player or one made of weights",
    "compare --retune --tunings 2": "--tunings must be a whole number from 3",
    "compare --tunings 4": "--tunings needs --retune",
    "compare one": "two stored runs",
    "compare one two": "one is not a run",
    "compare one two --seed 0": "--seed does not go with stored runs",
    "compare anomaly.vp=-4": "did you mean --set anomaly.vp=-4?",
    "compare --jobs 0": "--jobs must be",
}


@pytest.mark.parametrize(("words", "cause"), REFUSED.items())
def test_refused(words, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(collecting, "play_many", lambda *_: pytest.fail("a game was played"))
    assert cli.main(words.split()) == 2
    out, error = capsys.readouterr()
    assert cause in error
    assert (out, error.count("\n"), list(tmp_path.iterdir())) == ("", 1, [])
