"""PyTorch."""

import torch
from torch.nn.functional import cross_entropy, linear

from pairs.commun import EQUIPE, FILS, PAS, blocs, decouper, lots


def pertes(poids, x, c):
    W1, b1, W2, b2 = poids
    return cross_entropy(linear(linear(x, W1, b1).relu_(), W2, b2), c, reduction="sum")


def derivees(poids, x, c):
    poids = [bloc.detach().requires_grad_() for bloc in poids]
    return torch.autograd.grad(pertes(poids, x, c), poids)


def _formes(calcul, x, c):
    n, d = x.shape
    x, c = torch.from_numpy(x), torch.from_numpy(c)

    def forme(morceaux, appliquer, fils):
        def moyenne(theta):
            poids = decouper(torch.from_numpy(theta), d)

            def un_bloc(bloc):
                if torch.get_num_threads() != fils:
                    torch.set_num_threads(fils)
                return calcul(poids, *bloc)

            return (sum(appliquer(un_bloc, morceaux)) / n).numpy()

        return moyenne

    return {
        "d'un seul tenant": forme([(x, c)], map, FILS),
        "par blocs": forme(blocs(x, c), map, FILS),
        "par blocs, un par fil": forme(blocs(x, c), EQUIPE.map, 1),
    }


def couts(x, c):
    return _formes(pertes, x, c)


def gradients(x, c):
    return _formes(lambda *arguments: torch.cat([g.ravel() for g in derivees(*arguments)]), x, c)


def epoques(x, c):
    x, c = torch.from_numpy(x), torch.from_numpy(c)

    def epoque(theta):
        torch.set_num_threads(FILS)
        theta = torch.tensor(theta)
        poids = decouper(theta, x.shape[1])
        for lot in map(torch.from_numpy, lots(len(x))):
            gradient = derivees(poids, x.index_select(0, lot), c[lot])
            for bloc, derivee in zip(poids, gradient, strict=True):
                bloc.sub_(derivee, alpha=PAS / len(lot))
        return theta.numpy()

    return {"mise à jour en place": epoque}
