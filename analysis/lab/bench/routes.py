"""The routes of the bench."""

import flask

from analysis.lab.bench import card_views, variant_views
from analysis.lab.bench.pages import Broken, Gone, trouble_page

bench = flask.Blueprint(
    "bench", __name__, url_prefix="/bench", template_folder="templates", static_folder="static"
)
bench.register_error_handler(Broken, trouble_page)
bench.register_error_handler(Gone, trouble_page)

bench.get("/")(card_views.home)
bench.get("/changes")(card_views.changes)
bench.get("/side-by-side")(card_views.side_by_side)
bench.get("/card")(card_views.card)
bench.post("/card")(card_views.save)
bench.post("/card/check")(card_views.check)
bench.post("/card/triggers")(card_views.change_triggers)
bench.post("/card/discard")(card_views.discard)
bench.post("/card/put-back")(card_views.put_back)
bench.post("/undo")(card_views.undo)

bench.get("/variants")(variant_views.variants)
bench.post("/variants/create")(variant_views.create)
bench.post("/variants/rename")(variant_views.rename)
bench.post("/variants/delete")(variant_views.delete)
bench.post("/variants/restore")(variant_views.restore)
bench.post("/variants/upload")(variant_views.upload)
bench.get("/download/<kind>")(variant_views.download)
