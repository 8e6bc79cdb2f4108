from mini import moyenne

from livre import controle


@controle("moyenne", moyenne)
def _moyenne():
    yield {"m": moyenne([1, 2, 6]), "x": [1, 2, 6], "N": 3}
