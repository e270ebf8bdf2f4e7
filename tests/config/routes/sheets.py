from sheets.services import uploads
from tests.config.routes import DIRECTORS
from tests.sheets.files import imported, sample

TABLE = [
    (DIRECTORS, "sheets sheet-preview remove-imported"),
    (DIRECTORS, "export-roster export-results export-structure"),
]


def values(cast):
    imported(cast.owner, "results", "date,tournament,place,nickname\n2020-01-17,Long ago,1,Olga")
    return {
        "upload_id": uploads.keep(cast.owner, "roster", sample("roster")).pk,
        "imported_id": cast.club.tournaments.get(name="Long ago").pk,
    }
