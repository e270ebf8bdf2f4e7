from accounts.refusals import Refused


class BadFormula(Refused):
    def __init__(self, message: str) -> None:
        super().__init__("bad_formula", message)
