"""Ce qui fait un verdict. Ce module tourne aussi chez le lecteur : il n'importe rien."""


def est_un_verdict(valeur: object) -> bool:
    return isinstance(getattr(valeur, "juste", None), bool) and hasattr(valeur, "message")
