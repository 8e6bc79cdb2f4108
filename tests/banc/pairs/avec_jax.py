"""JAX, toujours compilé par ``jit``."""

import jax
import jax.numpy as jnp
import numpy as np

from pairs.commun import BLOC, EQUIPE, PAS, blocs, decouper, lots

jax.config.update("jax_enable_x64", True)


def pertes(poids, x, c):
    W1, b1, W2, b2 = poids
    z = jax.nn.relu(x @ W1.T + b1) @ W2.T + b2
    return -jnp.take_along_axis(jax.nn.log_softmax(z), c[:, None], axis=1).sum()


def _pertes_de_theta(theta, x, c):
    return pertes(decouper(theta, x.shape[1]), x, c)


def _formes(calcul, x, c):
    n, d = x.shape
    compile_ = jax.jit(calcul)

    @jax.jit
    def boucle(theta, x, c):
        return jax.lax.map(lambda bloc: calcul(theta, *bloc), (x, c)).sum(axis=0)

    def par_fils(theta):
        theta = jnp.asarray(theta)
        return sum(EQUIPE.map(lambda bloc: np.asarray(compile_(theta, *bloc)), morceaux)) / n

    entier, morceaux = jax.device_put(((x, c), blocs(x, c)))
    formes = {
        "d'un seul tenant": lambda theta: np.asarray(compile_(theta, *entier)) / n,
        "par blocs, un par fil": par_fils,
    }
    if n % BLOC == 0:
        piles = jax.device_put((x.reshape(-1, BLOC, d), c.reshape(-1, BLOC)))
        formes["par blocs"] = lambda theta: np.asarray(boucle(theta, *piles)) / n
    return formes


def couts(x, c):
    return _formes(_pertes_de_theta, x, c)


def gradients(x, c):
    return _formes(jax.grad(_pertes_de_theta), x, c)


def epoques(x, c):
    x, c = jax.device_put((x, c))

    def un_pas(poids, x, c, lot):
        gradient = jax.grad(pertes)(poids, x[lot], c[lot])
        return jax.tree.map(lambda bloc, g: bloc - PAS / len(lot) * g, poids, gradient)

    @jax.jit
    def boucle(poids, x, c, pleins, dernier):
        poids, _ = jax.lax.scan(lambda poids, lot: (un_pas(poids, x, c, lot), None), poids, pleins)
        return un_pas(poids, x, c, dernier)

    def epoque(theta):
        *pleins, dernier = lots(len(x))
        poids = boucle(decouper(theta, x.shape[1]), x, c, np.stack(pleins), dernier)
        return np.concatenate(poids, axis=None)

    return {"toute l'époque compilée": epoque}
