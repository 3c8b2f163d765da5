"""Principal component analysis: check the table, take the route that suits it, and fix signs."""

from typing import Any

from helpers.pca.choosing import Request, few_route, svd_route, tall_route, wide_route
from helpers.pca.inputs import as_matrix, check_request, measure_from, origin_of, precision_of
from helpers.pca.result import PCAFit
from helpers.pca.signs import largest_entry_signs


def fit_pca(X: Any, n_components: float | None = None, *, standardize: bool = False) -> PCAFit:
    """Find the principal components of X, a table with n rows and d columns.

    `n_components` is a count, or a share of the variance between 0 and 1. `None` gives every
    component that has variance. `standardize` divides each column by its standard deviation.
    The mathematics is in `helpers.pca.routes`.
    """
    table, names = as_matrix(X)
    check_request(table.shape, n_components)
    origin = origin_of(X, table)  # matters only for huge whole numbers, such as timestamps
    table = measure_from(origin, X, table, names)
    request = Request(table, names, n_components, standardize, precision_of(X))

    # A route returns None when it cannot vouch for its answer, and the next one takes over.
    n, d = table.shape
    quick_route = tall_route if n >= d else wide_route
    columns, variances, components = (
        few_route(request)  # Lanczos iteration, for a few components of a large table
        or quick_route(request)  # eigenvectors of a d × d or an n × n matrix
        or svd_route(request)  # for variances too small to survive squaring
    )

    k = request.how_many(variances, columns.total) or len(variances)
    if k > len(variances):
        raise ValueError(
            f"You asked for {k} components, but these data have only {len(variances)} with any "
            "variance. Ask for fewer, or leave n_components out to get them all."
        )
    variances = variances[:k]
    shares = variances / columns.total
    components = columns.widen(components[:k])  # a constant column gets weight 0
    components *= largest_entry_signs(components)
    return PCAFit(components, variances, shares, columns.mean, columns.scale, names, origin)
