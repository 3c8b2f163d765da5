"""From an array to a fit. Read routes.py first, and then fitting.py."""

from helpers.pca.fitting import fit_pca
from helpers.pca.result import PCAFit
from helpers.pca.routes import by_covariance, by_lanczos, by_row_products, by_svd
from helpers.pca.signs import align_signs

__all__ = [
    "PCAFit",
    "align_signs",
    "by_covariance",
    "by_lanczos",
    "by_row_products",
    "by_svd",
    "fit_pca",
]
