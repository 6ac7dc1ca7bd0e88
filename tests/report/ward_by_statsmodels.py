"""The ward's models as statsmodels fits them, on columns that are worked out here."""

import numpy as np
import statsmodels.api as sm
from scipy.special import expit, logit
from scipy.stats import norm
from statsmodels.miscmodels.ordinal_model import OrderedModel
from statsmodels.tools.numdiff import approx_fprime

from tests.report.ward import GRADES, WARD


def natural_spline(x, count, outer):
    """Hastie and Tibshirani's basis, which spans the same curves as Harrell's."""
    knots = np.quantile(WARD.age, np.linspace(outer, 1 - outer, count)) / 50
    cubes = [np.maximum(x / 50 - knot, 0) ** 3 for knot in knots]
    d = [(cubes[k] - cubes[-1]) / (knots[-1] - knots[k]) for k in range(count - 1)]
    return [x / 50, *(each - d[-1] for each in d[:-1])]


def design(name, rows):
    age, dose, sites = rows.age / 50, rows.dose, [rows.site == each for each in ("north", "west")]
    middle = WARD.marker.quantile(0.5, interpolation="higher")
    filled = [age, rows.marker.fillna(middle), rows.smokes == "yes"]
    curve = natural_spline(rows.age, 3, 0.1)
    columns = {
        "spline": [*natural_spline(rows.age, 5, 0.05), dose, *sites],
        "interaction": [age, dose, *sites, *(age * each for each in (dose, *sites))],
        "log and square": [age, age**2, np.log(dose), *sites],
        "curved interaction": [*curve, *(np.log(dose) * each for each in (1, *curve)), *sites],
        "gaps filled": filled,
        "gaps marked": [*filled, rows.marker.isna(), rows.smokes.isna()],
    }
    return np.column_stack([np.ones(len(rows)), *columns.get(name, [age, dose, *sites])])


def own_probabilities(name, cases):
    """Of each case and class that has one, with its 95 % limits: [case, class, 3]."""
    known, new = design(name, WARD), design(name, cases)
    grades = WARD.grade.map(GRADES.index).to_numpy()
    if name == "multinomial":
        fit = sm.MNLogit(grades, known).fit(disp=0)
        return _by_delta(fit, lambda flat: fit.model.predict(flat.reshape(2, -1).T, new))
    if name == "ordinal":
        fit = OrderedModel(grades, known[:, 1:], distr="logit").fit(method="newton", disp=0)
        return _by_delta(fit, lambda flat: fit.model.predict(flat, new[:, 1:]))
    is_graded = name in ("one-vs-all", "cascade")
    events = [WARD.grade == each for each in GRADES] if is_graded else [WARD.died == "yes"]
    fits = (sm.Logit(event.to_numpy(), known).fit(disp=0) for event in events)
    found = [fit.get_prediction(new, which="linear") for fit in fits]
    return expit(np.stack([np.column_stack([f.predicted, f.conf_int()]) for f in found], axis=1))


def _by_delta(fit, probabilities_at):
    """The limits of the log odds, as probabilities."""
    weights = fit.params.ravel(order="F")
    odds = logit(probabilities_at(weights))
    slopes = approx_fprime(weights, lambda at: logit(probabilities_at(at)).ravel(), centered=True)
    errors = np.sqrt(((slopes @ fit.cov_params()) * slopes).sum(axis=1)).reshape(odds.shape)
    reach = norm.ppf(0.975) * errors
    return expit(np.stack([odds, odds - reach, odds + reach], axis=-1))
